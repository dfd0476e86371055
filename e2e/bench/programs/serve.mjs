import { createServer } from 'node:http';

/**
 * Answers each request on a free loopback port, which it prints.
 * @type {(answer: (path: string, body: string) => string | Promise<string>) => void}
 */
export const serve = (answer) => {
  const server = createServer((request, response) => {
    let body = '';
    request.setEncoding('utf8');
    request.on('data', (chunk) => (body += chunk));
    request.on('end', async () => response.end(await answer(request.url ?? '/', body)));
  });
  server.listen(0, '127.0.0.1', () => {
    console.log(`${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`);
  });
};
