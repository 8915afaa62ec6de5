export type * from '../warehouse/view.ts';
