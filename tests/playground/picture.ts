// Takes docs/playground.png. It looks best with the Lato and Noto CJK fonts installed.
import { startPlayground } from '../../lib/playground/server.ts';
import { startModel } from '../support/model.ts';
import { launchChromium } from './browser.ts';

const model = await startModel();
const playground = await startPlayground({ port: 0, env: model.env });
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1100, height: 866 }, deviceScaleFactor: 2, locale: 'en-US' });
await page.goto(playground.url);

async function ask(text: string, tool: string, args: object, answer: string): Promise<void> {
  model.script({ calls: [[tool, args]] });
  await page.fill('#text', text);
  await page.press('#text', 'Enter');
  await page.getByText(answer).waitFor();
}

await ask('How many A100 do we have?', 'get_inventory', { product_id: 'A100' }, 'On hand');
await ask('5 more just arrived, book them in', 'add_inventory', { product_id: 'A100', qty: 5 }, 'Waiting');
await page.click('.action:text("Approve")');
await page.getByText('Approved by').waitFor();
await ask('卖出去 3 个 A100，帮我出库。', 'remove_inventory', { product_id: 'A100', qty: 3 }, '等待批准');
await page.locator('.reaction').waitFor({ state: 'detached' });
await page.mouse.move(0, 0);
await page.screenshot({ path: 'docs/playground.png' });

await browser.close();
await playground.stop();
await model.stop();
