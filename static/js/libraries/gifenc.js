export { GIFEncoder, applyPalette, quantize } from "gifenc/dist/gifenc.esm.js";
