import { App } from 'aws-cdk-lib';
import { addStack } from '../lib/stack/app.ts';

addStack(new App());
