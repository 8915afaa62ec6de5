export { default as App } from '@slack/bolt/dist/App.js';
