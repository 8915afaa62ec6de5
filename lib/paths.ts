import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file of this package, from the root of the checkout or of `dist/`. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** A module of this package: TypeScript in a checkout, JavaScript once installed. */
export function packageModule(path: string): string {
  return packageFile(`${path}${extname(import.meta.url)}`);
}
