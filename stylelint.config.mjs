// Holds the table's style sheets to the oldest browsers in docs/table.md: to what every browser had by 2021, and these.

const newerButSupported = { outline: ["solid", "dashed"], scale: [], translate: [] };
const harmlessIfIgnored = { "accent-color": [], "overscroll-behavior": ["none"], "user-select": ["none"] };

export default {
  plugins: ["stylelint-plugin-use-baseline"],
  rules: {
    "plugin/use-baseline": [
      true,
      {
        available: 2021,
        ignoreProperties: { ...newerButSupported, ...harmlessIfIgnored },
        ignoreSelectors: ["backdrop", "focus-visible"],
      },
    ],
  },
};
