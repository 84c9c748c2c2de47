// Shows the answers that survey.py worked out. Nothing here measures a distance or counts a vote.

const element = (id) => document.getElementById(id);
const bytes = Uint8Array.from(atob(element("data").textContent), (c) => c.charCodeAt(0));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
const data = await new Response(unpacked).json();

const form = document.forms[0], plane = element("plane");
const side = data.xs.length, step = data.size / side;
const OUTLINES = {
  euclidean: "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0",
  manhattan: "M-1 0L0 1L1 0L0-1z",
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let column = side / 2, line = side / 2;

// The answers under the chosen settings, and the places of k and of the weighting among them.
function chosen() {
  const k = Number(form.k.value), weights = data.weights.indexOf(form.weights.value);
  const answers = data.answers[`${form.metric.value} ${form.scale.value}`];
  return { answers, k, weights, setting: weights * data.ks.length + k };
}

function showSettings() {
  const { answers, k, weights, setting } = chosen(), errors = answers.errors[weights];
  element("kShown").textContent = form.k.ariaValueText = data.ks[k];
  element("regions").innerHTML = answers.regions[setting];
  element("chart").innerHTML = errors.chart;
  element("now").setAttribute("x", data.kPlaces[k] - 5);
  [element("training").textContent, element("validation").textContent] = errors.figures[k];
  showCell();
}

function showCell() {
  const { answers, k, setting } = chosen(), cell = line * side + column;
  const [whole, voters, places, tied] = data.seats[answers.seats[k][cell]];
  const [paint, answer, shares] = data.outcomes[answers.outcomes[setting][cell]];
  const x = (column + 0.5) * step, y = (line + 0.5) * step;

  const linesTo = (from, to) =>
    answers.neighbors[cell].slice(from, to).map((row) => `M${x} ${y}L${data.rows[row]}`).join("");
  const radii = answers.stretch.map((stretch) => stretch * answers.reaches[k][cell]);
  element("reach").innerHTML =
    `<path d="${OUTLINES[form.metric.value]}" transform="translate(${x} ${y}) scale(${radii})"/>`;
  element("lines").innerHTML =
    `<path d="${linesTo(0, whole)}"/><path class="tied" d="${linesTo(whole, voters)}"/>`;
  element("cursor").innerHTML = `<path d="M${x - 4} ${y}a4 4 0 1 0 8 0a4 4 0 1 0-8 0"/>`;

  element("where").textContent = `${data.xs[column]}, ${data.ys[line]}`;
  element("verb").textContent = paint === data.draw ? "a draw goes to" : "it predicts";
  element("answer").textContent = answer;
  document.querySelectorAll("#vote tr").forEach((row, paint) => {
    row.querySelector(".bar div").style.width = `${shares[paint]}%`;
    row.querySelector(".share").textContent = `${shares[paint]}%`;
  });
  const last = places === 1 ? "place" : `${places} places`;
  element("tie").textContent = places < tied ? `${tied} rows tie, and share the last ${last}.` : "";
}

function moveTo(...cell) {
  [column, line] = cell.map((at) => Math.min(Math.max(Math.floor(at), 0), side - 1));
  showCell();
}

plane.onpointerdown = plane.onpointermove = (event) => {
  const inverse = element("layers").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(inverse);
  if (Math.min(x, y) >= 0 && Math.max(x, y) <= data.size) moveTo(x / step, y / step);
};
plane.onkeydown = (event) => {
  if (!(event.key in ARROWS) || event.altKey) return;
  const [across, down] = ARROWS[event.key], stride = event.shiftKey ? 5 : 1;
  event.preventDefault();
  moveTo(column + across * stride, line + down * stride);
};
form.oninput = showSettings;
form.onsubmit = (event) => event.preventDefault();
showSettings();
