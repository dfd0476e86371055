import { request } from 'node:http';

// repeat.mjs TOKEN [METHOD URL]: makes one request again and again. With none it only waits.
const [token, method, url] = process.argv.slice(2);

function ask() {
  if (!url) return void setInterval(() => {}, 60_000);
  request(url, { method, headers: { authorization: `Bearer ${token}` } }, (response) => {
    if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}`);
    response.resume().on('end', ask);
  }).end();
}

ask();
console.log('Started');
