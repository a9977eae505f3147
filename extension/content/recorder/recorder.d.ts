// What the recorder's content scripts share, beside `hands`.

type WireRecorded = import("../../shared/protocol.js").Recorded;

/** Follows the edits of one field. */
interface Authorship {
  willEdit(event: InputEvent): void;
  didEdit(): void;
  /** What the field holds now is the user's. */
  chose(): void;
  /** Null if any of it is not the user's. */
  value(): string | null;
}

/** Either makes the frame tell what is being typed, before it answers. */
type ToRecorder = { ask: "finish" | "extract"; id: string };
type FromRecorder = { key: string; at: number; event: WireRecorded } | { guarded: boolean } | { answered: string; picked: boolean };

declare var recorder: {
  secrets: WeakSet<Node>;
  ending?: AbortController;
  /** Reports whenever the page comes to show a sensitive field, or stops. The function returned looks at once. */
  watchSecrets(report: (shows: boolean) => void, signal: AbortSignal): () => boolean;
  /** The outline's entries, by ref. */
  listed(): Map<string, WireEntry>;
  mayGiveValue(field: Element): boolean;
  authorship(field: Element): Authorship;
  /** Records once a port of this name connects. False on a web chat. */
  expect(name: string, ownHosts: string[]): boolean;
};
