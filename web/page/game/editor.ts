/** The editor of Lua rules. Tab is left to the browser, so that the keyboard can get out. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** As it was given or last typed. The editor's own copy has its line ends made alike. */
  private text = "";

  constructor(parent: HTMLElement, onEdit: (before: string, after: string) => void) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      StreamLanguage.define(lua),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Rules in Lua" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        const before = this.text;
        this.text = state.doc.toString();
        onEdit(before, this.text);
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  /** Other rules get a history of their own, so that Undo cannot turn them into the last ones. */
  show(text: string): void {
    if (text === this.text) return;
    this.text = text;
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  markError(line: number, message: string): void {
    const { state } = this.view;
    const { from, to, text } = state.doc.line(Math.min(line, state.doc.lines));
    const start = from + Math.max(text.search(/\S/), 0);
    this.view.dispatch(setDiagnostics(state, [{ from: start, to, severity: "error", message }]));
  }

  clearErrors(): void {
    this.view.dispatch(setDiagnostics(this.view.state, []));
  }
}
