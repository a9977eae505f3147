import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc", "setHTMLUnsafe", "createContextualFragment"];

export default [
  { ignores: [".venv/", ".cache/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-eval": "error", "no-implied-eval": "error" },
  },
  {
    files: ["extension/**"],
    rules: {
      "no-console": "error",
      "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property, message: "Build nodes." }))],
    },
  },
  { files: ["extension/content/**", "extension/framed/**"], languageOptions: { sourceType: "script" } },
];
