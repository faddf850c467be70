// The tile look-up of the demos. Your game leaves this file out and calls useTiles() itself.

import { Kind, useTiles } from "./{{name}}.mjs";

const LEGEND = {
{{legend}}
};

// Inside a border one cell wide that stands for everything beyond.
const PICTURE = [
{{picture}}
];

const within = (list, index) => list[Math.max(0, Math.min(index, list.length - 1))];

useTiles((column, row) => LEGEND[within(within(PICTURE, row + 1), column + 1)], {{demo_pit}});
