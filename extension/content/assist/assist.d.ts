// What write-assist's content scripts share, beside `sidekeep` and `hands`.

type PromptName = { id: string; name: string };

/** A rewritten text, and the words that go with it. */
type Preview = { text: string; label: string; route: string; warning: string };

type ToPopover =
  | { type: "open"; prompts: PromptName[]; doubt: string }
  | { type: "consent"; question: string }
  | { type: "result"; result: Preview }
  | { type: "failure"; message: string };

type FromPopover = { type: "rewrite"; text: string; prompt: string; instruction: string } | { type: "consent"; agreed: boolean };

/** A field as it was when the user asked. */
interface FieldDraft {
  field: HTMLElement;
  text: string;
  /** The text is a selection, not the whole field. */
  partial: boolean;
  /** It holds formatting, links or pictures, which plain text replaces. */
  formatted: boolean;
  /** Gives the field its focus and its selection back. */
  resume(): void;
  /** Throws if the field has changed. */
  replace(text: string): Promise<void>;
}

declare var assist: {
  /** These two outlive a second injection of the scripts. */
  shown?: { dialog: HTMLDialogElement; close(): void };
  awaited?: (port: chrome.runtime.Port) => void;
  css: string;
  /** A message that has no fields. The background words the others. */
  t(key: import("../../shared/i18n.js").Key): string;
  takesProse(element: Element): element is HTMLElement;
  isOffLimits(field: Element): boolean;
  draftOf(field: HTMLElement): FieldDraft;
  /** Without a draft, the popover only shows `notice`. */
  show(port: chrome.runtime.Port, draft: FieldDraft | null, prompts: PromptName[], notice: string): void;
  /** What has the focus here. Unless that is refused, the frame then waits for the background's port. */
  look(ownHosts: string[]): "field" | "frame" | "nothing" | "refused" | null;
};
