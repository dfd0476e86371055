import { common, createLowlight } from 'lowlight';

const lowlight = createLowlight(common);

addEventListener('message', ({ data, ports }: MessageEvent<{ language: string; code: string }>) => {
  ports[0]?.postMessage(
    lowlight.registered(data.language) ? lowlight.highlight(data.language, data.code) : null,
  );
});
