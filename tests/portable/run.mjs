import { readFileSync } from "node:fs";

const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2])));
console.log(`hash=0x${(exports.digest() >>> 0).toString(16).padStart(8, "0")}`);
