// ConvNetJS on the workload in a directory. It has no single sigmoid output, so two classes use a softmax.
const [directory, rounds] = process.argv.slice(2);
const convnet = require(`${directory}/node_modules/convnetjs`);
const { hidden, rate, batch, epochs, data } = require(`${directory}/work.json`);

const [train, test] = ["train", "test"].map((split) =>
  data[`${split}_x`].map((x, index) => {
    const y = data[`${split}_y`][index];
    return [new convnet.Vol(x), y.length === 1 ? y[0] : y.indexOf(1)];
  }),
);

function runRound() {
  const started = performance.now();
  const net = new convnet.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: data.train_x[0].length },
    ...hidden.map((units) => ({ type: "fc", num_neurons: units, activation: "tanh" })),
    { type: "softmax", num_classes: Math.max(2, data.train_y[0].length) },
  ]);
  const trainer = new convnet.Trainer(net, { learning_rate: rate, batch_size: batch, momentum: 0 });
  const computeLoss = (split) =>
    split.reduce((sum, [x, label]) => sum - Math.log(net.forward(x).w[label]), 0) / split.length;
  let loss;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (let index = train.length - 1; index > 0; index--) {
      const other = Math.floor(Math.random() * (index + 1));
      [train[index], train[other]] = [train[other], train[index]];
    }
    for (const [x, label] of train) trainer.train(x, label);
    [loss] = [computeLoss(train), computeLoss(test)];
  }
  return { steps: (epochs * train.length) / batch, loss, seconds: (performance.now() - started) / 1000 };
}

console.log(JSON.stringify(Array.from({ length: +rounds }, runRound)));
