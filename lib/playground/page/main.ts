import { drawComposer } from './composer.ts';
import { byId, words } from './dom.ts';
import { drawHeader, drawSidebar } from './frame.ts';
import { drawLog } from './log.ts';
import { changes, follow, markRead } from './state.ts';

document.documentElement.lang = words('en', 'zh-CN');

changes.addEventListener('change', () => {
  markRead();
  drawSidebar();
  drawHeader();
  drawComposer();
  drawLog();
});

byId('text').focus();
await follow();
