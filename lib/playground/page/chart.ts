import type { Block } from '../slack/blocks.ts';
import { el } from './dom.ts';

type Chart = Extract<Block, { type: 'data_visualization' }>;

/** Every kind of chart is drawn as columns, with each value written above its own. */
export function chartOf({ title, chart: { series, axis_config } }: Chart): HTMLElement {
  const peak = Math.max(...series.flatMap(({ data }) => data.map(({ value }) => Math.abs(value)))) || 1;
  const groups = axis_config.categories.map((category) => {
    const bars = series.map(({ name, data }) => {
      const value = data.find(({ label }) => label === category)?.value ?? 0;
      const bar = el('div', { className: value < 0 ? 'bar negative' : 'bar', title: `${name}, ${category}: ${value}` });
      bar.style.height = `${(Math.abs(value) / peak) * 100}%`;
      bar.append(el('span', '', String(value)));
      return bar;
    });
    return el('div', 'group', el('div', 'bars', ...bars), el('div', { className: 'label', title: category }, category));
  });
  const legend = el('span', 'legend', series.map(({ name }) => name).join(' · '));
  return el('figure', 'chart', el('figcaption', '', title, legend), el('div', 'plot', ...groups));
}
