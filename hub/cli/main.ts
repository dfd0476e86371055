import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { cacheFolder } from '../paths.ts';

// For all that is loaded from here on. Node's own choice of folder is one that other users can write to.
enableCompileCache(join(cacheFolder(), 'compiled'));

void import('./program.ts');
