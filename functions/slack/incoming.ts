import type { Language } from '../warehouse/words.ts';

export const NOT_A_SHEET = /\.(?:png|jpe?g|gif|heic|webp|pdf|docx?|pptx?|mp[34]|m4a|mov|zip)$/i;

const TOKEN = /<([^<>|]*)(?:\|([^<>]*))?>/g;
/** Bold, italics or code around whole words. A mark inside a word, as in M8*20 or A_1, is part of it. */
const STYLED = /(?<=^|\s)([*_`])(\S(?:[^\n]{0,300}?\S)?)\1(?=$|[\s.,;:!?，。？！])/g;

/** What the person typed, with Slack's rewriting undone. A mention stays as `@ID`, and the bot's own is dropped. */
export function typedText(text: string, botUser?: string): string {
  return text
    .replace(TOKEN, (_, target: string, label: string | undefined) => {
      if (target === `@${botUser}`) return '';
      if (/^[@#]/.test(target)) return target;
      return label ?? target.replace(/^!/, '@').replace(/^(?:mailto|tel):/, '');
    })
    .replaceAll('```', '')
    .replace(STYLED, '$2')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&')
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[\u00a0\u3000]/g, ' ')
    .trim();
}

/** Undefined when the text is only codes and figures. An item's name in the other language does not decide it. */
export function languageOf(text: string): Language | undefined {
  const characters = text.match(/\p{Script=Han}/gu)?.length ?? 0;
  const words = text.match(/(?<![\w@#-])[A-Za-z][a-z']+(?![\w-])/g)?.length ?? 0;
  if (characters > 0) return words >= 3 && words * 2 > characters ? 'en' : 'zh';
  return words > 0 ? 'en' : undefined;
}
