import { expressionWord } from "../game/words.ts";
import { group, textControl } from "../ui/controls.ts";
import { box, button, element, hint } from "../ui/dom.ts";
import { download } from "../ui/files.ts";
import { prose } from "../ui/prose.ts";
import type { Page, View } from "./view.ts";

const PICTURE = "thermograph.svg";
/** Small enough for its labels to be read on a phone. */
const SIZE = "440x420";

const NOTATION =
  "Write values as in Winning Ways, such as 3/4, *2, ^, +-1 or {1,*|0}, and positions as in " +
  "domineering(rows=2, columns=3). Combine them with +, -, cool(G, t) and heat(G, t).";

export function valueView({ store }: Page): View {
  const inputs = group("inputs", textControl(store, "expression", "Expression", "{1|-1} + *"));
  inputs.element.append(hint(NOTATION));
  return {
    inputs,
    inquire({ expression }) {
      if (!expression.trim()) return "Type an expression.";
      const words = ["value", expressionWord(expression)];
      return {
        words,
        async answer(task) {
          const printed = await task.text(words);
          const picture = await task.file([...words, "--size", SIZE, "-o", PICTURE], PICTURE);
          // As an image, whatever the picture holds can neither run nor fetch anything.
          const src = `data:image/svg+xml,${encodeURIComponent(await picture.text())}`;
          const alt = "The thermograph, whose stops, mean and temperature the text gives";
          const image = element("img", { src, alt, className: "thermograph" });
          const save = button("Download the thermograph", () => download(PICTURE, picture));
          return [box("beside", box("", ...prose(printed), box("actions", save)), image)];
        },
      };
    },
  };
}
