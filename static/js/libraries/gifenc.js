import { GIFEncoder, applyPalette, quantize } from "gifenc/dist/gifenc.esm.js";

// A frame holds only the pixels that changed, so a long game stays small.
export function animation() {
  const gif = GIFEncoder();
  let last = [];
  return {
    add({ data, width, height }, delay) {
      const pixels = new Uint32Array(data.buffer);
      const changed = new Uint8Array(pixels.filter((pixel, at) => pixel !== last[at]).buffer);
      const palette = changed.length ? quantize(changed, 255) : [[0, 0, 0]];
      const colours = applyPalette(changed, palette);
      const clear = palette.push([0, 0, 0]) - 1;
      const index = new Uint8Array(pixels.length);
      for (let at = 0, next = 0; at < pixels.length; at++) {
        index[at] = pixels[at] === last[at] ? clear : colours[next++];
      }
      const transparent = last.length > 0;
      gif.writeFrame(index, width, height, { palette, delay, transparent, transparentIndex: clear, dispose: 1 });
      last = pixels;
    },
    finish() {
      gif.finish();
      return gif.bytes();
    },
  };
}
