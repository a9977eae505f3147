// What the agent's content scripts share, beside `sidekeep`.

type WireElement = import("../../shared/protocol.js").LiveElement;
type WireCue = import("../../shared/protocol.js").Cue;
type WireForm = import("../../shared/protocol.js").LiveForm;
type WireEntry = import("../../shared/protocol.js").OutlineEntry;
type WireFrame = import("../../shared/protocol.js").OutlinedFrame;
type WireTrouble = import("../../shared/protocol.js").Trouble;

/** A frame of another origin, which runs these scripts for itself. */
interface ForeignFrame {
  place: string;
  url: string;
  /** The addresses and origins of the frames that hold it, as far up as its parent can see. */
  above: string[];
}

/** One look at a document. It remembers styles and labels, so it must not outlive a change to the page. */
interface Glance {
  /** Null if nothing inside the element shows. */
  styleOf(element: Element): CSSStyleDeclaration | null;
  showsText(element: Element, style: CSSStyleDeclaration): boolean;
  /** What is typed into a field is never part of it. */
  textOf(element: Element, unseenToo?: boolean): string;
  labelsOf(element: Element): HTMLLabelElement[];
  /** From its labels, never from its content. */
  givenName(element: Element): string;
  nameOf(element: Element): string;
  iconsOf(element: Element): string[];
  /** The kind of a sensitive field, or empty. `question` is the text that stands before it. */
  sensitiveKind(field: Element, question: string[]): string;
}

interface Ticket {
  /** It was given for the focus, not for a ref. */
  unaimed: boolean;
  facts: WireElement;
  entered: string;
}

/** Every answer names the document that gave it. */
interface Answer {
  document: string;
  place: string;
  trouble?: WireTrouble;
  /** The frames of other origins in it. */
  foreign?: ForeignFrame[];
  parts?: (WireFrame | ForeignFrame)[];
  unread?: string[];
  signs?: PageSigns;
  element?: WireElement;
  ticket?: string;
  cues?: WireCue[];
  /** The focus is in this frame. */
  focused?: ForeignFrame;
}

type HandsOrder = { ownHosts: string[]; document?: string; framesOnly?: boolean } & (
  | { verb: "outline"; origins: string[]; withCues: boolean }
  | { verb: "survey" }
  | { verb: "describe" | "highlight"; ref: string }
  | { verb: "act"; action: string; ticket: string; value: string }
);

declare var hands: {
  /** Outlives a second injection of the scripts. */
  kept: {
    document: string;
    refs: WeakMap<Element, string>;
    elements: Map<string, WeakRef<Element>>;
    tickets: Map<string, Ticket>;
    unmark?(): void;
  };
  Trouble: new (kind: WireTrouble["kind"], message: string) => Error & { kind: WireTrouble["kind"] };
  /** With a message from the catalogue. */
  trouble(kind: WireTrouble["kind"], key: import("../../shared/i18n.js").Key, count?: number): InstanceType<typeof hands.Trouble>;
  token(): string;
  refOf(element: Element): string;
  elementOf(ref: string): Element;
  /** The element and all that encloses it as it is laid out, within its document. */
  lineage(element: Element): Element[];
  viewOf(element: Element): Window & typeof globalThis;
  framesOf(view: Window): string[];
  foreignFrame(frame: HTMLIFrameElement): ForeignFrame | null;

  /** Empty for what is no control by its markup. */
  roleOf(element: Element): string;
  isEditor(element: Element): boolean;
  isField(element: Element): boolean;
  isDisabled(element: Element): boolean;
  isChecked(element: Element): boolean;
  statesOf(element: Element, role: string): string[];
  /** The link or button that does the work of a tab, a menu item or the like. */
  workerOf(element: Element, role: string, glance: Glance): Element | null;
  glance(): Glance;
  /** The elements that have a click handler, or show a pointer when hovered. */
  reactiveIn(document: Document): Set<EventTarget>;
  outline(origins: string[], withCues?: boolean): Pick<Answer, "parts" | "unread">;
  /** The text right before a field that has no label of its own. Fields with no text between them share theirs. */
  questionBefore(field: Element, glance: Glance): string[];
  isTable(element: Element): boolean;
  enteredIn(field: Element): string;
  /** The surest first. */
  cuesOf(element: Element, glance?: Glance): WireCue[];

  receiverOf(element: Element): Element;
  formOf(element: Element): HTMLFormElement | null;
  fieldsOf(form: HTMLFormElement): Field[];
  submittersOf(form: HTMLFormElement): HTMLElement[];
  /** What is said of the whole page is taken from `earlier`, if given. */
  factsOf(element: Element, earlier?: WireElement): WireElement;
  isPaymentService(url: string): boolean;
  /** Throws if the action is one that the agent never takes. */
  refuseForbidden(facts: WireElement, verb: string, value: string): void;

  focus(element: Element): void;
  /** `recheck` runs last before the click itself, and throws to stop it. */
  click(element: Element, recheck: () => void): void;
  scroll(element: Element | null, to: string): void;
  fill(element: Element, text: string, recheck: () => void): Promise<void>;
  /** In the focused field or editor, as one step that Undo takes back. */
  typeOverSelection(element: HTMLElement, text: string, recheck: () => void): Promise<void>;
  select(element: Element, label: string): void;
  announce(field: Element): void;
  keyEvent(element: Element, type: string, chord: string): boolean;
  press(element: Element, chord: string, recheck: () => void): void;
  /** The answer is JSON, which crosses to the sidebar much faster than objects do. */
  obey(order: HandsOrder): Promise<string>;
};
