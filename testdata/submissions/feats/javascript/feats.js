const { depth } = require("./helper");

const feat = require("fs").readFileSync("/dev/stdin", "utf8").trim();
const kept = [];
if (feat === "recurse" && depth(1000000) !== 1000000) process.exit(1);
if (feat === "hoard") for (let i = 0; i < 1000; ++i) kept.push(new Array(1 << 17).fill(i));
if (feat === "grab") kept.push(new Float64Array(2 ** 32).fill(1));
if (feat === "throw") throw new Error(feat);
console.log("done");
