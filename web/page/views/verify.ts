import { fileControl, fileWord } from "../ui/files.ts";
import { prose } from "../ui/prose.ts";
import type { Page, View } from "./view.ts";

export function verifyView({ store }: Page): View {
  return {
    inputs: fileControl(store, "certificate", "certificate"),
    inquire({ certificate }) {
      if (!certificate)
        return (
          "A certificate is a result with its proof. You can download one under any solved " +
          "position. The checker shares no code with the solvers, and prints what it has proved."
        );
      const name = fileWord(certificate);
      const words = ["verify", name];
      return {
        words,
        files: { [name]: certificate },
        answer: async (task) => prose(await task.text(words)),
      };
    },
  };
}
