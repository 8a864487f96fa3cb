import eslint from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  eslint.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
