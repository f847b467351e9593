// The code editor. This file is fetched only when an editor is first needed.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { element } from "../dom";

// A phone's keyboard hides these, or has no such key.
const SIGNS = ["(", ")", "[", "]", ":", "=", "_", '"', "/", "*", "+", "-", "<", ">"];
const LEAVING = "Tab indents. To leave the editor, press Escape and then Tab.";

export interface EditorOptions {
  code: string;
  label: string;
  onChange(code: string): void;
  onRun(): void;
}

export class Editor {
  readonly element: HTMLElement;
  private view: EditorView;

  constructor({ code, label, onChange, onRun }: EditorOptions) {
    function run(): boolean {
      onRun();
      return true; // the key has been dealt with
    }
    this.view = new EditorView({
      doc: code,
      extensions: [
        python(),
        language.indentService.of(indentAfterAColon),
        language.indentUnit.of("    "),
        language.indentOnInput(),
        language.bracketMatching(),
        language.syntaxHighlighting(classHighlighter),
        closeBrackets(),
        commands.history(),
        lineNumbers(),
        EditorView.lineWrapping,
        // CodeMirror itself turns off a phone's autocorrect, capitals and spelling check.
        EditorView.contentAttributes.of({ "aria-label": label, "aria-description": LEAVING }),
        keymap.of([
          { key: "Shift-Enter", run },
          { key: "Mod-Enter", run },
          ...closeBracketsKeymap,
          ...commands.defaultKeymap,
          ...commands.historyKeymap,
          commands.indentWithTab,
        ]),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange(update.state.doc.toString());
        }),
      ],
    });
    const tip = element("small", { className: "tip" }, `Shift and Enter runs it. ${LEAVING}`);
    this.element = element("div", { className: "editor" }, this.view.dom, this.extraKeys(), tip);
  }

  focus(): void {
    this.view.focus();
  }

  /** Undo brings the old code back. */
  setCode(code: string): void {
    if (code === this.view.state.doc.toString()) return;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: code } });
  }

  private extraKeys(): HTMLElement {
    const view = this.view;
    const keys = [
      key("⇥", "Indent", () => commands.indentMore(view)),
      key("⇤", "Indent less", () => commands.indentLess(view)),
      key("↶", "Undo", () => commands.undo(view)),
      ...SIGNS.map((sign) =>
        key(sign, sign, () => view.dispatch(view.state.replaceSelection(sign))),
      ),
    ];
    return element("div", { className: "keys" }, ...keys);
  }
}

/** Python's own rule for indenting needs code that it can parse. This one survives a typing error. */
function indentAfterAColon(context: language.IndentContext, position: number): number | undefined {
  const isANewLine = context.simulatedBreak === position;
  if (!isANewLine || !/^[^#]*:\s*$/.test(context.lineAt(position, -1).text)) return undefined;
  return context.lineIndent(position, -1) + context.unit;
}

function key(face: string, name: string, onclick: () => void): HTMLElement {
  const made = element("button", { type: "button", ariaLabel: name, tabIndex: -1, onclick }, face);
  made.onmousedown = (event) => event.preventDefault(); // the editor keeps the focus and the keyboard
  return made;
}
