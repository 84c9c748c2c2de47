// Shows the answers that survey.py worked out. Nothing here finds a neighbour or counts a vote.

const element = (id) => document.getElementById(id);
const bytes = Uint8Array.from(atob(element("data").textContent), (c) => c.charCodeAt(0));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
const data = await new Response(unpacked).json();

const form = document.forms[0], plane = element("plane"), pin = element("pin");
const side = data.xs.length, step = data.size / side;
const OUTLINES = {
  euclidean: "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0",
  manhattan: "M-1 0L0 1L1 0L0-1z",
};
const CROSS = '<path class="cross" d="M-4-4L4 4M-4 4L4-4"/>';
const GLOW = '<circle class="glow" r="24"/>'; // Pales the rows round the point, so that it shows.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CLOSE_UP = 45; // Pixels from the middle of the close-up to its farthest voter.
let column = side / 2, line = side / 2;

const moved = (markup, x, y) => `<g transform="translate(${x} ${y})">${markup}</g>`;

// The answers under the chosen settings, and the places of k and of the weighting among them.
function chosen() {
  const k = Number(form.k.value), weights = data.weights.indexOf(form.weights.value);
  const answers = data.answers[`${form.metric.value} ${form.scale.value}`];
  const everyone = k === data.ks.length - 1;
  return { answers, k, everyone, weights, setting: weights * data.ks.length + k };
}

function showSettings() {
  const { answers, k, everyone, weights, setting } = chosen(), errors = answers.errors[weights];
  element("kShown").textContent = form.k.ariaValueText = (everyone ? "n = " : "") + data.ks[k];
  document.body.classList.toggle("everyone", everyone);
  element("regions").innerHTML = answers.regions[setting];
  element("chart").innerHTML = errors.chart;
  element("now").setAttribute("x", data.kPlaces[k] - 5);
  [element("training").textContent, element("validation").textContent] = errors.figures[k];
  showCell();
}

function showCell() {
  const { answers, k, everyone, setting } = chosen(), cell = line * side + column;
  const [, answer, shares, why] = data.outcomes[answers.outcomes[setting][cell]];
  const [whole, count, places, tied] = everyone ? [0, 0, 1, 1] : data.seats[answers.seats[k][cell]];
  const neighbors = answers.neighbors[cell].map((row) => data.spots[data.rows[row]]);
  const reach = everyone ? 0 : answers.reaches[k][cell];
  showVoters(neighbors.slice(0, count), whole, answers.stretch.map((stretch) => stretch * reach));
  showBars(shares);

  element("where").textContent = `${data.xs[column]}, ${data.ys[line]}`;
  element("answer").textContent = answer;
  element("draw").textContent = why;
  const last = places === 1 ? "place" : `${places} places`;
  element("tie").textContent = places === tied ? "" :
    `Dashed lines lead to ${tied} rows that tie for the last ${last}, ` +
    `so each has ${places}/${tied} of a vote.`;
  const { holds } = neighbors[0];
  element("stack").textContent = holds && `The nearest mark stands for ${holds}.`;
}

// Draws the voters twice: where they lie in the plane, and spread out to fill the close-up.
function showVoters(spots, whole, radii) {
  const x = (column + 0.5) * step, y = (line + 0.5) * step;
  const outline = (zoom) =>
    `<path class="reach" d="${OUTLINES[form.metric.value]}"
           transform="scale(${radii.map((radius) => radius * zoom)})"/>`;
  function voters(zoom) {
    const ends = spots.map((spot) => [(spot.x - x) * zoom, (spot.y - y) * zoom]);
    const lines = ends.map((end) => `M0 0L${end}`);
    const rings = spots.map((spot, i) => moved(`<circle r="${spot.radius + 2}"/>`, ...ends[i]));
    const marks = spots.map((spot, i) => moved(spot.mark, ...ends[i]));
    return `<g class="rings">${rings.join("")}</g>
            <path class="halo" d="${lines.join("")}"/>
            <path class="line" d="${lines.slice(0, whole).join("")}"/>
            <path class="line tied" d="${lines.slice(whole).join("")}"/>
            ${marks.join("")}<g class="halo">${CROSS}</g>${CROSS}`;
  }
  element("reach").innerHTML = moved(outline(1), x, y);
  element("voters").innerHTML = moved(GLOW + voters(1), x, y);
  const offsets = spots.flatMap((spot) => [spot.x - x, spot.y - y]).map(Math.abs);
  const zoom = CLOSE_UP / Math.max(1, ...offsets);
  element("close").innerHTML = outline(zoom) + voters(zoom);
}

// A few classes all have a bar. Of many, those that voted have one, the longest first.
function showBars(shares) {
  const percentages = new Map(shares);
  const bars = data.classes.length <= data.mostSteady
    ? data.classes.map((_, number) => [number, percentages.get(number) ?? 0])
    : shares;
  element("bars").innerHTML = bars.map(([number, share]) => {
    const { heading, colour } = data.classes[number];
    return `<tr><th scope="row">${heading}</th>
            <td class="bar"><div style="width:${share}%;background:${colour}"></div></td>
            <td class="share">${share}%</td></tr>`;
  }).join("");
}

function moveTo(...cell) {
  [column, line] = cell.map((at) => Math.min(Math.max(Math.floor(at), 0), side - 1));
  showCell();
}

// Moves the new point to the pointer, if that is within the frame, and says whether it is.
function follow(event) {
  const frame = element("frame").getBoundingClientRect();
  const cell = [(event.clientX - frame.x) / frame.width, (event.clientY - frame.y) / frame.height];
  const inside = cell.every((share) => share >= 0 && share <= 1);
  if (inside) moveTo(...cell.map((share) => share * side));
  return inside;
}

// A finger moves the point only by a tap. One that scrolls the page ends with no pointerup.
plane.onpointermove = (event) => {
  if (event.pointerType !== "touch" && (event.buttons === 1 || !pin.checked)) follow(event);
};
plane.onpointerup = (event) => {
  if (event.button === 0 && follow(event)) pin.checked = true;
};
plane.onkeydown = (event) => {
  if (!(event.key in ARROWS) || event.altKey) return;
  const [across, down] = ARROWS[event.key], stride = event.shiftKey ? 5 : 1;
  event.preventDefault();
  pin.checked = true;
  moveTo(column + across * stride, line + down * stride);
};
document.onkeydown = (event) => {
  if (event.key === "Escape") pin.checked = false;
};
form.oninput = showSettings;
form.onsubmit = (event) => event.preventDefault();
element("marks").innerHTML = data.spots.map(({ mark, x, y }) => moved(mark, x, y)).join("");
showSettings();
