export { default as AwsLambdaReceiver } from '@slack/bolt/dist/receivers/AwsLambdaReceiver.js';
