import { afterEach, expect, test, vi } from 'vitest';
import { errorFields, openLog } from '../../functions/runtime/log.ts';

afterEach(() => vi.restoreAllMocks());

function lineOf(use) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  use(openLog({ DEPLOYMENT: 'test' }));
  return JSON.parse(write.mock.lastCall[0]);
}

test("a finished request is a line in CloudWatch's metric format", () => {
  const line = lineOf((log) => log.metrics('applied', { tookMs: 12, tokens: 0 }, { id: 'r1' }));
  expect(line).toMatchObject({ id: 'r1', Deployment: 'test', tookMs: 12, tokens: 0, applied: 1 });
  expect(line._aws.CloudWatchMetrics).toEqual([
    {
      Namespace: 'Storekeeper',
      Dimensions: [['Deployment']],
      Metrics: [
        { Name: 'tookMs', Unit: 'Milliseconds' },
        { Name: 'tokens', Unit: 'Count' },
        { Name: 'applied', Unit: 'Count' },
      ],
    },
  ]);
});

test('a rare outcome is logged, and makes no metric of its own', () => {
  const line = lineOf((log) => log.metrics('superseded', { tookMs: 1 }));
  expect(line.outcome).toBe('superseded');
  expect(line._aws.CloudWatchMetrics[0].Metrics.map(({ Name }) => Name)).toEqual(['tookMs']);
});

test.each([
  ['a message', new Error('Incorrect API key: confidential')],
  ['a message that looks like a stack', new Error('no\n    at confidential (a.js:1:1)')],
  ['a code that is a sentence', Object.assign(new Error('no'), { code: 'the key confidential is wrong' })],
  ['a cause', new Error('no', { cause: new Error('confidential') })],
  ['thrown text', 'confidential'],
])("an error's fields leave out %s", (_, error) => {
  expect(JSON.stringify(errorFields(error))).not.toContain('confidential');
});

test("an error's fields keep its kind, Slack's reason and where it was thrown", () => {
  const error = Object.assign(new TypeError('no'), { code: 'platform_error', data: { error: 'not_in_channel' } });
  expect(errorFields(error)).toEqual({
    error: 'TypeError',
    code: 'not_in_channel',
    stack: expect.stringContaining('log.test.ts'),
  });
});
