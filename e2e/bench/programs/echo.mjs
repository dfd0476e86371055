import { serve } from './serve.mjs';

serve((_, body) => body);
