import { App, Stack } from 'aws-cdk-lib';
import { Storekeeper } from 'storekeeper';

const stack = new Stack(new App(), 'Warehouse');
new Storekeeper(stack, 'Bot', { tools: 'tools.ts' });
