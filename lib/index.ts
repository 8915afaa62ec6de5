export { Storekeeper, type StorekeeperProps } from './stack/storekeeper.ts';
