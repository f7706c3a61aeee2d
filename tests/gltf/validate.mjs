// Runs the Khronos validator on each GLB named, and fails on any error or warning.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

for (const path of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  for (const { severity, pointer, message } of issues.messages) {
    if (severity <= 1) console.error(`${path}: ${pointer}: ${message}`);
  }
  if (issues.numErrors + issues.numWarnings > 0) process.exitCode = 1;
}
