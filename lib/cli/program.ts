import { Command, InvalidArgumentError } from 'commander';

function portOf(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

export async function run(argv: string[]): Promise<void> {
  const program = new Command('storekeeper')
    .option('--port <number>', 'the port on 127.0.0.1; 0 picks a free one', portOf, 3000)
    .option('--data <dir>', 'where the warehouse is kept', '.playground')
    .option('--empty', 'start a new warehouse without the sample data', false)
    .action(async ({ port, data, empty }: { port: number; data: string; empty: boolean }) => {
      const { startPlayground } = await import('../playground/server.ts');
      await startPlayground({ port, dataDir: data, empty });
    });
  await program.parseAsync(argv);
}
