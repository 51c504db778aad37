import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  tooltips,
} from '@codemirror/view';
import { classHighlighter, tags } from '@lezer/highlight';
import type { SceneDocument } from '../documents/document.js';
import { type Names, sceneCompletions } from './completions.js';

/** Lines and columns count from 1. */
export interface Problem {
  line: number;
  column: number;
  message: string;
}

/** CodeMirror, with an undo history and a cursor for each document. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private readonly states = new WeakMap<SceneDocument, EditorState>();
  private document?: SceneDocument;

  constructor(parent: HTMLElement, onEdit: (text: string) => void, names: () => Names) {
    this.view = new EditorView({ parent });
    this.extensions = [
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      history(),
      // Unlike @codemirror/lang-json, this mode knows comments.
      StreamLanguage.define({ ...json, tokenTable: { property: tags.propertyName } }),
      syntaxHighlighting(classHighlighter),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [sceneCompletions(names)], icons: false }),
      tooltips({ tooltipSpace: () => parent.getBoundingClientRect() }),
      keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ 'aria-label': 'Scene JSON', 'aria-describedby': 'problem' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && state.doc.toString() !== this.document?.text) onEdit(state.doc.toString());
      }),
    ];
  }

  open(document: SceneDocument): void {
    if (this.document) this.states.set(this.document, this.view.state);
    this.document = document;
    this.view.setState(
      this.states.get(document) ?? EditorState.create({ doc: document.text, extensions: this.extensions }),
    );
    this.replace(document.text);
    this.view.dispatch({ effects: EditorView.scrollIntoView(0) });
  }

  /** Changes all the text, in one step that can be undone. */
  replace(text: string): void {
    const { doc } = this.view.state;
    if (text === doc.toString()) return;
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: isolateHistory.of('full') });
  }

  /** Underlines the word where a problem is, or else nothing. */
  mark(problem?: Problem): void {
    const marks = problem ? [{ ...this.rangeOf(problem), severity: 'error' as const, message: problem.message }] : [];
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(problem: Problem): void {
    const { from, to } = this.rangeOf(problem);
    this.view.focus();
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: 'center' }),
    });
  }

  private rangeOf({ line, column }: Problem): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
    const from = Math.min(start + column - 1, end);
    const [word] = /^("[^"]*"?|[\w.+-]+|.?)/u.exec(doc.sliceString(from, end)) ?? [''];
    return { from, to: from + word.length };
  }
}
