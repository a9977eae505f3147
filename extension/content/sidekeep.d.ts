// What the content scripts share. They are classic scripts, so each adds its part to one object in the isolated world.

type CaptureKind = "page" | "selection";

type PageSigns = import("../shared/protocol.js").Signs;

/** Where the text of a frame from another origin belongs, and what to say if that frame cannot be read. */
interface FrameSlot {
  place: string;
  otherwise: string;
}

/** What one document gives back. */
interface Captured {
  place: string;
  url: string;
  title: string;
  pieces: (string | FrameSlot)[];
  unseen: string;
  limit: number;
  signs: PageSigns;
  refusal?: "web_chat" | "pdf";
}

interface Block {
  content: string | FrameSlot;
  /** Whether a blank line goes before it. */
  apart: boolean;
}

interface Reading {
  blocks: Block[];
  /** What was left out because a person cannot see it. */
  unseen: string;
}

interface UnseenText {
  /** Takes a text node, a comment, or an element with all that is in it. */
  add(node: Node): void;
  space(): void;
  endLine(): void;
  text(): string;
}

/** The blocks that one element gave, and how many of their characters are running text. */
interface Region {
  landmark: boolean;
  start: number;
  end: number;
  prose: number;
}

interface MarkdownWriter {
  readonly blocks: Block[];
  text(text: string, keepLines?: boolean): void;
  endLine(apart?: boolean): void;
  link(address: string, write: () => void): void;
  marked(first: string, later: string, write: () => void): void;
  code(text: string): void;
  table(rows: TableCell[][]): void;
  frame(slot: FrameSlot): void;
  /** Everything written, as plain lines. */
  lines(): string[];
}

interface TableCell {
  text: string;
  columns: number;
  rows: number;
}

/** The part of a text node or field that is selected, or null for none. */
type Selected = (node: Node) => [start: number, end?: number] | null;

interface Scope {
  /** Without it, everything is read, frames too. */
  selected?: Selected;
  /** The page hides itself as a whole, and is read as if it did not. */
  veiled?: boolean;
  /** Is told of each text node that shows. */
  onText?(node: Text): void;
}

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** Properties and methods as functions of their node, for the loops that visit every node of a page. */
type Unbound<Owner, Name extends keyof Owner> = {
  [Each in Name]: Owner[Each] extends (...rest: infer Rest) => infer Result ? (node: Owner, ...rest: Rest) => Result : (node: Owner) => Owner[Each];
};

type Dom = Unbound<Node, "nodeType" | "nodeValue" | "textContent" | "firstChild" | "nextSibling" | "parentElement" | "getRootNode"> &
  Unbound<Element, "localName" | "shadowRoot" | "assignedSlot" | "firstElementChild" | "getAttribute" | "hasAttribute" | "getAttributeNames"> &
  Unbound<Element, "matches" | "closest" | "querySelector" | "getBoundingClientRect">;

declare var sidekeep: {
  tables: {
    lookAlikes: Record<string, string>;
    payment: Record<
      "command" | "phrase" | "word" | "about" | "headline" | "spacedLetters" | "formTarget" | "frame",
      string
    >;
    privateAddresses: string[];
    signWording: Record<string, string>;
    sensitiveFields: { kind: string; types: string[]; autocomplete: string[]; wording: string }[];
    webChatSites: { host: string; path: string }[];
  };
  remembering<Key, Value>(work: (key: Key) => Value): (key: Key) => Value;
  dom: Dom;
  /** The element's computed style. */
  styleOf(element: Element): CSSStyleDeclaration;
  rootsIn(document: Document, withFrames: boolean): (Document | ShadowRoot)[];
  elementsIn(document: Document, withFrames: boolean, selector?: string): Element[];
  fold(label: string): string;
  schemaTypes(document: Document): string[];
  signsOf(document: Document): PageSigns;
  bareAddress(url: string): string;
  isWebChat(url: string, ownHosts: string[]): boolean;
  /** The user's own chat sites, as given to the running capture. */
  ownChatHosts: string[];
  /** Whether a frame that this script can reach, or any frame above it, is on a web-chat site. */
  inWebChat(frame: Window): boolean;
  /**
   * A judge gives the kind of a sensitive field, or "". `question` is the text that stands before the field.
   * Each call starts afresh, since a judge remembers the document's labels.
   */
  fieldJudge(): (field: Element, question: string[]) => string;
  fieldText(field: Field): string;
  isConcealed(element: Element, style: CSSStyleDeclaration): boolean;
  isIndentedAway(text: Text, style: CSSStyleDeclaration): boolean;
  /** Whether text is drawn as dots. */
  isMasked(style: CSSStyleDeclaration): boolean;
  /** Each call starts afresh, since a judge remembers the document's backgrounds. */
  colourJudge(): (element: Element, style: CSSStyleDeclaration) => boolean;
  childrenOf(element: Element): Iterable<Node>;
  unseenText(selected: Selected): UnseenText;
  deepActiveElement(document: Document): Element | null;
  selectionOf(document: Document): Selected | null;
  placeOf(frame: Window, width: number, height: number): string;
  frameContent(frame: HTMLIFrameElement): Document | FrameSlot | null;
  markdownWriter(): MarkdownWriter;
  read(document: Document, limit: number, scope?: Scope): Reading & { regions: Region[] };
  readPage(document: Document, onText?: Scope["onText"]): Reading;
  mainFirst(blocks: Block[], regions: Region[]): Block[];
  capture(kind: CaptureKind, framesOnly: boolean, ownChatHosts: string[]): Captured | null;
  /** Whether the passage was found. */
  spotlight(quote: string, framesOnly: boolean, ownChatHosts: string[]): boolean;
  unlight?(): void;
};

/** Makes the page ask the panel before it leaves its origin. */
declare var sidekeepHoldDepartures: (() => void) | undefined;
