import { tidyIndex } from '../../functions/search/indexing.ts';
import type { Table } from '../../functions/store/table.ts';
import { addDays, DAY_MS, type Day, dayOf } from '../../functions/warehouse/days.ts';
import { applyCommands } from './direct.ts';

/** Days ago, who asked, and commands that are approved together. */
type Change = [daysAgo: number, user: string, ...commands: string[]];

const ROLES: Change = [0, 'UADMIN', 'role @UMANAGER manager', 'role @UCLERK clerk', 'role @UCLERK2 clerk'];

function history(today: Day): Change[] {
  const day = (offset: number): Day => addDays(today, offset);
  return [
    [120, 'UADMIN', 'settings timezone Asia/Shanghai', 'settings currency CNY'],
    [
      120,
      'UMANAGER',
      ...['A1', 'A2', 'A3', 'B1', 'B2', 'C1'].map((location) => `location add ${location}`),
      'new A100 Industrial Sensor A100 alias=工业传感器 price=120 cost=80 supplier=Sensorco',
      'new B200 Control Board B200 alias=控制板 price=260 cost=175 supplier=Sensorco',
      'new M8-20 M8x20 hex bolts alias=M8螺丝 pack=box 100 price=0.6 cost=0.22 reorder=200 supplier=Harbour Fasteners',
      'new GLV-BLU Blue nitrile gloves alias=蓝手套 unit=boxes pack=case 10 barcode=042563008123 price=28 cost=17.5 reorder=20 supplier=Safeline',
      'new TAPE-48 Packing tape 48 mm alias=封箱胶带 unit=rolls price=6.5 cost=3.8 reorder=30 supplier=Packwell',
      'new TAPE-MSK Masking tape alias=美纹纸胶带 unit=rolls price=4 cost=2.1 supplier=Packwell',
      'new TAPE-DS Double-sided tape alias=双面胶带 unit=rolls price=9 cost=5.2 supplier=Packwell',
      'new WRAP-500 Stretch wrap alias=缠绕膜 unit=rolls price=42 cost=27 reorder=10 supplier=Packwell',
      'new BOX-S Small box alias=小纸箱, box s price=1.8 cost=0.95 reorder=150 supplier=Packwell',
      'new GLUE-5 Epoxy adhesive alias=环氧胶 lots=yes price=35 cost=21 supplier=Safeline',
      'new RESIN Resin pellets alias=树脂颗粒 unit=kg fractional=yes price=18 cost=11.4',
      'new BOOK-1 Warehouse handbook alias=仓储手册 price=39.9 cost=22',
      'new MARK-1 Bookmark alias=书签 price=12.5 cost=4',
    ],
    [
      119,
      'UMANAGER',
      'in A100 20 A1, B200 8 A2, M8-20 900 B1, GLV-BLU 60 A3, TAPE-48 160 A1, TAPE-MSK 24 A2, TAPE-DS 12 A2',
      'in WRAP-500 50 B2, BOX-S 400 C1, RESIN 25.5 C1, BOOK-1 15 A2, MARK-1 40 A2',
      `in GLUE-5 30 C1 lot=2407 expiry=${day(20)}`,
      `in GLUE-5 24 C1 lot=2411 expiry=${day(200)}`,
    ],
    [21, 'UCLERK', 'out M8-20 150 note=line 1', 'out BOX-S 90', 'out TAPE-48 25'],
    [14, 'UCLERK2', 'out M8-20 120 note=line 2', 'out GLV-BLU 8', 'out BOX-S 110'],
    [9, 'UCLERK', `sell Brightway GLUE-5 6, TAPE-48 15 order=1038 due=${day(-7)}`],
    [8, 'UCLERK', 'ship 1038'],
    [6, 'UCLERK', 'out TAPE-48 20', 'out GLV-BLU 10', 'out BOX-S 80'],
    [5, 'UMANAGER', `buy "Harbour Fasteners" M8-20 100 order=88 due=${day(0)}`],
    [3, 'UCLERK2', `sell Acme TAPE-48 40, GLV-BLU 12, TAPE-DS 20 order=1042 due=${day(0)}`],
    [2, 'UCLERK', `sell "Lotus Books" BOOK-1 2, MARK-1 1 order=2001 due=${day(3)}`],
    [1, 'UCLERK2', 'out M8-20 130 note=line 2'],
  ];
}

/** Fills a new table by the same commands and approvals that people use, so that its ledger adds up. */
export async function seed(table: Table, { empty = false, nowMs = Date.now() } = {}): Promise<void> {
  const changes = empty ? [ROLES] : [...history(dayOf(nowMs, 'Asia/Shanghai')), ROLES];
  for (const [index, [daysAgo, user, ...commands]] of changes.entries()) {
    await applyCommands(table, { user, commands, requestId: `sample ${index}`, nowMs: nowMs - daysAgo * DAY_MS });
  }
  if (!empty) await tidyIndex(table);
}
