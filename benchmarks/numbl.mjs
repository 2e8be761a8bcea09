// node numbl.mjs FOLDER_WITH_NODE_MODULES KERNELS NAME SIZE: prints the seconds, then the answer.
import { pathToFileURL } from "node:url";

const [home, kernels, name, size] = process.argv.slice(2);
const load = (file) => import(pathToFileURL(`${home}/node_modules/numbl/dist-lib/${file}`));
const { executeCode } = await load("lib.js");
const { initNodePlatform, scanMFiles } = await load("node.js");

// With `mip`, it would download a package.
await initNodePlatform({ mip: false, geometry: false, webgpu: false });
const code = `tic; answer = ${name}(${size}); t = toc; fprintf('%.17g\\n', t, double(answer));`;
const onOutput = (text) => process.stdout.write(text);
executeCode(code, { onOutput }, scanMFiles(kernels), "benchmark.m", [kernels]);
