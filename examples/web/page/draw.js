// Paints fields and blocks on canvases, whose sizes come from the style sheet. Lengths are in cells.

const COLORS = {
  I: "#35cfe0", O: "#f2d24b", T: "#b374f2", S: "#5fd66b", Z: "#f2606a", J: "#5b8cf5", L: "#f59b42", "#": "#79819a",
};
const ROWS_ABOVE = 2;
// The garbage meter is left of the field.
const METER = 0.4;
// Half of the space between two blocks.
const GAP = 0.04;

// Wipes a canvas, and returns a pen whose unit is a cell.
function penFor(canvas, cellsAcross) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.globalAlpha = 1;
  pen.scale(width / cellsAcross, width / cellsAcross);
  return pen;
}

function forEachCell(rows, draw) {
  rows.forEach((row, y) => [...row].forEach((letter, x) => letter !== "." && draw(x, y, COLORS[letter])));
}

function fill(pen, color, x, y, width, height, radius = 0) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

// Which sides of a cell are joined to a neighbour. Without `joins`, the rows are those of one block.
function sidesOf(rows, joins, x, y) {
  const isFilled = (x, y) => (rows[y]?.[x] ?? ".") !== ".";
  const toRight = (x, y) => isFilled(x, y) && isFilled(x + 1, y) && (!joins || joins[y][x] & 1);
  const upwards = (x, y) => isFilled(x, y) && isFilled(x, y - 1) && (!joins || joins[y][x] & 2);
  return { left: toRight(x - 1, y), right: toRight(x, y), up: upwards(x, y), down: upwards(x, y + 1) };
}

// The cells of a block are one shape. Each colour is one path, so that no seams show.
function drawCells(pen, rows, joins, tint) {
  const bodies = new Map();
  const shine = new Path2D();
  const shade = new Path2D();
  forEachCell(rows, (x, y, color) => {
    const { left, right, up, down } = sidesOf(rows, joins, x, y);
    const span = (start, isJoinedBefore, isJoinedAfter, gap) => {
      const [before, after] = [isJoinedBefore ? 0 : gap, isJoinedAfter ? 0 : gap];
      return [start + before, 1 - before - after];
    };
    const [bodyX, width] = span(x, left, right, GAP);
    const [bodyY, height] = span(y, up, down, GAP);
    const corners = [up || left, up || right, down || right, down || left].map((isJoined) => (isJoined ? 0 : 0.16));
    if (!bodies.has(color)) bodies.set(color, new Path2D());
    bodies.get(color).roundRect(bodyX, bodyY, width, height, corners);
    const [shineX, shineWidth] = span(x, left, right, 0.16);
    if (!up) shine.rect(shineX, y + 0.14, shineWidth, 0.12);
    if (!down) shade.roundRect(bodyX, y + 0.8, width, 0.2 - GAP, [0, 0, corners[2], corners[3]]);
  });
  for (const [color, path] of [...bodies, ["#ffffff38", shine], ["#00000026", shade]]) {
    pen.fillStyle = color;
    pen.fill(path);
  }
  if (!tint) return;
  pen.fillStyle = tint;
  for (const path of bodies.values()) pen.fill(path);
}

// `flash` is the rows of the last clear, and how brightly they still shine.
export function drawField(canvas, field, flash = { rows: [], strength: 0 }) {
  const { stack, block, ghost, garbage, ready_garbage } = field;
  const width = stack[0].length;
  const floor = stack.length;
  const pen = penFor(canvas, width + METER);
  fill(pen, "#f2606a66", 0.05, floor - garbage, 0.25, garbage, 0.1);
  fill(pen, COLORS.Z, 0.05, floor - ready_garbage, 0.25, ready_garbage, 0.1);

  pen.translate(METER, 0);
  const isInDanger = stack.slice(0, ROWS_ABOVE + 4).some((row) => /[^.]/.test(row));
  fill(pen, isInDanger ? "#5c2833" : "#252b40", 0, ROWS_ABOVE, width, floor - ROWS_ABOVE, 0.15);
  for (let y = ROWS_ABOVE; y < floor; y++) {
    for (let x = 0; x < width; x++) fill(pen, "#10131d", x + 0.025, y + 0.025, 0.95, 0.95);
  }
  Object.assign(pen, { strokeStyle: isInDanger ? COLORS.Z : "#566089", lineWidth: 0.08 });
  pen.stroke(new Path2D(`M0 ${ROWS_ABOVE} V${floor - 0.04} H${width - 0.04} V${ROWS_ABOVE}`));
  forEachCell(ghost, (x, y, color) => {
    fill(pen, `${color}26`, x + 0.08, y + 0.08, 0.84, 0.84, 0.12);
    Object.assign(pen, { strokeStyle: `${color}aa`, lineWidth: 0.07 });
    pen.stroke();
  });
  drawCells(pen, stack, field.joins);
  // The block pales as its lock delay runs out.
  drawCells(pen, block, undefined, `rgb(255 255 255 / ${0.55 * field.lock_progress})`);
  pen.globalAlpha = flash.strength;
  for (const y of flash.rows) fill(pen, "#fff", 0, y + ROWS_ABOVE, width, 1, 0.14);
}

// Each picture is centred in a box of five cells by three.
export function drawBlocks(canvas, pictures, isDimmed = false) {
  const pen = penFor(canvas, 5);
  pen.globalAlpha = isDimmed ? 0.35 : 1;
  pictures.forEach((picture, index) => {
    const rows = picture.split("/");
    const scale = rows.length > 2 ? 2.6 / rows.length : 1;
    pen.save();
    pen.translate(2.5, 3 * index + 1.5);
    pen.scale(scale, scale);
    pen.translate(-rows[0].length / 2, -rows.length / 2);
    drawCells(pen, rows);
    pen.restore();
  });
}
