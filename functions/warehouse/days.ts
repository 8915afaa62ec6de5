import { TZDate } from '@date-fns/tz/date';
import { addDays as addCalendarDays } from 'date-fns/addDays';
import { formatISO } from 'date-fns/formatISO';
import { isExists } from 'date-fns/isExists';

/** A calendar day in the warehouse's time zone, as `YYYY-MM-DD`. */
export type Day = string;

export const DAY_MS = 24 * 3600 * 1000;

/** `YYYY-MM-DD HH:mm` in the zone. */
export function localTime(ms: number, timeZone: string): string {
  // Loading the zone database costs a cold worker about 20 ms, and UTC needs none of it.
  const iso = timeZone === 'UTC' ? new Date(ms).toISOString() : formatISO(new TZDate(ms, timeZone));
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)}`;
}

export function dayOf(ms: number, timeZone: string): Day {
  return localTime(ms, timeZone).slice(0, 10);
}

export function startOfDayMs(day: Day, timeZone: string): number {
  const [year = 0, month = 1, date = 1] = day.split('-').map(Number);
  return new TZDate(year, month - 1, date, timeZone).getTime();
}

export function addDays(day: Day, days: number): Day {
  return formatISO(addCalendarDays(new Date(`${day}T12:00`), days), { representation: 'date' });
}

const DAYS_FROM_TODAY: [RegExp, number][] = [
  [/^(today|今天|今日)$/, 0],
  [/^(yesterday|昨天|昨日)$/, -1],
  [/^前天$/, -2],
  [/^(tomorrow|明天|明日)$/, 1],
  [/^[后後]天$/, 2],
];
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const CHINESE_WEEKDAY = /^(上|下|本|这|這)?[个個]?(?:周|週|星期|礼拜|禮拜)([一二三四五六日天])$/;

/**
 * A day as people type it. Only year-first dates are read, because 01/02 means two things.
 * A weekday, or a Chinese date with no year, is the nearest one in the direction of `leaning`.
 */
export function parseDay(typed: string, today: Day, leaning: 'past' | 'future'): Day | undefined {
  const text = typed.normalize('NFKC').trim().toLowerCase();
  const offset = DAYS_FROM_TODAY.find(([pattern]) => pattern.test(text))?.[1] ?? weekdayOffset(text, today, leaning);
  if (offset !== undefined) return addDays(today, offset);

  const full = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})[日号號]?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (full) return calendarDay(Number(full[1]), Number(full[2]), Number(full[3]));

  const short = /^(\d{1,2})月(\d{1,2})[日号號]?$/.exec(text);
  if (!short) return undefined;
  const year = Number(today.slice(0, 4));
  return [year, year + (leaning === 'past' ? -1 : 1)]
    .map((one) => calendarDay(one, Number(short[1]), Number(short[2])))
    .find((day) => day !== undefined && (leaning === 'past' ? day <= today : day >= today));
}

function calendarDay(year: number, month: number, date: number): Day | undefined {
  if (year < 1900 || !isExists(year, month - 1, date)) return undefined;
  return formatISO(new Date(year, month - 1, date, 12), { representation: 'date' });
}

function weekdayOffset(text: string, today: Day, leaning: 'past' | 'future'): number | undefined {
  const chinese = CHINESE_WEEKDAY.exec(text);
  const [, which = chinese?.[1], name] = /^(?:(last|next|this) )?([a-z]{3,})$/.exec(text) ?? [];
  const weekday = chinese
    ? Math.min('一二三四五六日天'.indexOf(chinese[2] ?? ''), 6)
    : WEEKDAYS.findIndex((full) => name !== undefined && full.startsWith(name));
  if (weekday < 0) return undefined;
  const withinWeek = weekday - ((new Date(`${today}T12:00`).getDay() + 6) % 7);
  if (which === 'next' || which === '下') return withinWeek + 7;
  if (which === 'last' || which === '上') return withinWeek - 7;
  if (which) return withinWeek;
  return leaning === 'future' ? (withinWeek + 7) % 7 : -((7 - withinWeek) % 7);
}
