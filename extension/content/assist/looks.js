/* global assist */
// The popover's styles. An important rule for the host outweighs any of the page's, and nothing is inherited from it.
assist.css = `
:host { all: initial !important; }
:host::before, :host::after { content: none !important; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
dialog {
  color-scheme: light dark;
  --accent: light-dark(#0b6b63, #62d0c2);
  --muted: light-dark(#5d626d, #a6abb5);
  --line: light-dark(#e0e2e7, #4a4d55);
  position: fixed; inset: auto; margin: 0; padding: 0;
  width: min(420px, 100vw - 16px); max-width: none; max-height: calc(100vh - 16px); overflow: auto;
  border: 1px solid var(--line); border-radius: 12px;
  background: light-dark(#ffffff, #2c2e34); color: light-dark(#1b1d22, #e9eaed);
  box-shadow: 0 6px 24px light-dark(#14182033, #00000080);
  font: 14px/1.5 system-ui, sans-serif; direction: ltr;
}
dialog::backdrop { background: none; }
.card, .stage { display: flex; flex-direction: column; gap: 10px; }
.card { padding: 10px 14px 14px; }
.stage:empty { display: none; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
.prompts { max-height: 108px; overflow: auto; margin: -3px; padding: 3px; }
.grow { flex: 1; min-width: 0; }
.muted { color: var(--muted); font-size: 12px; }
p { margin: 0; overflow-wrap: anywhere; }
button, input { min-height: 30px; border: 1px solid var(--line); border-radius: 8px; background: none; color: inherit; font: inherit; }
button { padding: 3px 10px; font-weight: 500; cursor: pointer; }
button:hover { background-image: linear-gradient(#8882, #8882); }
button.primary { border-color: transparent; background-color: var(--accent); color: light-dark(#ffffff, #0b2422); }
button.quiet { border-color: transparent; color: var(--muted); }
.prompts button { border-radius: 99px; font-size: 13px; }
input { padding: 4px 10px; border-color: light-dark(#8b909b, #787d88); }
::placeholder { color: var(--muted); opacity: 1; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
[tabindex="-1"]:focus-visible { outline: none; }
.preview, .notice { padding: 8px 12px; border-radius: 8px; }
.preview { overflow: auto; background: light-dark(#f4f5f7, #1c1d21); white-space: pre-wrap; overflow-wrap: anywhere; }
.preview > span { display: block; unicode-bidi: plaintext; }
.notice { background: light-dark(#fdf3df, #382e1b); }
`;
