// What the server sends.

/** @typedef {{ id: string, name: string, moderator: boolean }} Member */
/** @typedef {{ members: Member[], locales: Record<string, string>, zone: string }} Setting */
/** @typedef {{ label: string, detail: string, line: string }} Suggestion */
/** @typedef {{ src: string, alt: string }} Picture */

/**
 * A piece of parsed Markdown.
 * @typedef {string
 *   | { tag: "time", at: number, style: string }
 *   | ({ tag: "emoji" } & Picture)
 *   | { tag: "a", href: string, children: Markup[] }
 *   | { tag: "ol", start: number, children: Markup[] }
 *   | { tag: "mention" | "p" | "small" | "strong" | "em" | "u" | "s" | "code" | "pre" | "br" | "ul" | "li"
 *       | "blockquote" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6", children: Markup[] }
 * } Markup
 */

/**
 * @typedef {{ kind: "button", label: string, emoji: Markup | null, style: string, disabled: boolean,
 *   control: string | null, href: string | null }} Button
 * @typedef {{ kind: "select", placeholder: string, disabled: boolean,
 *   options: { label: string, control: string, chosen: boolean }[] }} Select
 * @typedef {Button | Select
 *   | { kind: "text", nodes: Markup[] }
 *   | { kind: "gallery", pictures: Picture[] }
 *   | { kind: "row" | "section", children: Component[] }
 * } Component
 */

/**
 * @typedef {{ kind: "message", id: string, at: number, asker: string | null, cause: string | null, private: boolean,
 *   loading: boolean, components: Component[] }} Message
 * @typedef {Message | { kind: "day", id: string, at: number }} Entry
 * @typedef {{ now: number, locale: string, order: string[], changed: Entry[] }} Update
 */

export {};
