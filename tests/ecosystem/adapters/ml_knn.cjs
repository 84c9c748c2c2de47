// npm's ml-knn, with its defaults. Set NODE_PATH to the node_modules folder that holds it.
const KNN = require("ml-knn");

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { points, labels, new_points, k } = JSON.parse(line);
  console.log(JSON.stringify({ answer: new KNN(points, labels, { k }).predict(new_points) }));
});
