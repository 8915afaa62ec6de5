export type Child = Node | string | false | undefined;

/** Strings become text nodes. The page never parses HTML, so nobody's words can become markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> | string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const settings = typeof properties === 'string' ? { className: properties } : properties;
  return fill(Object.assign(document.createElement(tag), settings), ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

export function button(className: string, onclick: () => unknown, ...children: Child[]): HTMLButtonElement {
  return el('button', { type: 'button', className, onclick }, ...children);
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

export const isChinese = (new URLSearchParams(location.search).get('lang') ?? navigator.language).startsWith('zh');

/** The page's own words. The bot chooses the language of its messages. */
export function words(en: string, zh: string): string {
  return isChinese ? zh : en;
}
