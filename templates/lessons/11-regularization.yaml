en: {title: Dropout and early stopping, summary: "A validation split, and three ways to stop a network from learning noise."}
zh: {title: 丢弃法与提前停止, summary: 验证集，以及防止网络学习噪声的三种办法。}
steps:
  - id: validation
    network: &noisy
      data: {dataset: moons, samples: 200, noise: 0.5, test_fraction: 0.4, validation_fraction: 0.3, seed: 2}
      layers: [{units: 12}, {units: 12}, {units: 1, activation: sigmoid}]
      training: {optimizer: adam, learning_rate: 0.01}
    view: speed=7
    controls: [play]
    goal: {validation_loss: {min: 0.8}, train_loss: {max: 0.15}}
    right: 3
    en:
      title: Three splits
      text: |
        The network learns from the **training** points. The **validation** points guide your choices, such as when to stop.
        The **test** points give the final score, which is fair only if they decided nothing.
      question: These 60 training points are noisy. What will the validation loss do?
      options: [Fall with the training loss, Stay level, "Fall, and then rise"]
      task: Press **Play**, until the validation loss is back above 0.8.
      because: First the network learns the shape, which helps on every split. Then it bends around single points, which helps only on the training split.
    zh:
      title: 三份数据
      text: |
        网络从**训练集**学习。**验证集**用来帮你做选择，比如何时停止。**测试集**给出最终成绩；只有它没参与过任何决定，这个成绩才公平。
      question: 这 60 个训练样本带有噪声。验证损失会怎样变化？
      options: [随训练损失一起下降, 保持不变, 先降后升]
      task: 点击**开始**，直到验证损失回升到 0.8 以上。
      because: 网络先学到整体形状，这对每份数据都有好处。随后它开始绕着个别的点弯曲，这只对训练集有好处。

  - id: early-stopping
    network: *noisy
    controls: [play, validation]
    goal: {early_stopping: {min: 10}, epochs_after_best: {min: 10}, epochs_from_best: 0}
    right: 2
    en:
      title: Early stopping
      text: |
        **Early stopping** checks the validation loss after each epoch, and ends training once it has not improved for some epochs.
        The curve jitters, so one bad epoch is not enough to stop.
      question: Which weights should you keep?
      options: [Those at which it stopped, Those from some epochs before]
      task: Set **Early stopping** to 20 epochs and press **Play**. When it stops, return to the best step.
      because: The last 20 epochs only showed that the lowest point had passed. The test loss at the best step is the score to report.
    zh:
      title: 提前停止
      text: |
        **提前停止**在每轮结束后检查验证损失，如果连续若干轮没有改善就结束训练。曲线会抖动，所以不能因为一轮变差就停下。
      question: 应该保留哪个时刻的权重？
      options: [停下时的权重, 若干轮之前的权重]
      task: 把**提前停止**设为 20 轮，再点击**开始**。停下之后，回到最佳的一步。
      because: 最后 20 轮只是用来确认最低点已经过去。应当报告的成绩，是最佳那一步的测试损失。

  - id: mask
    network:
      data: {x: [[1]], y: [[1]]}
      layers: [{units: 4, activation: relu, dropout: 0.5}, {units: 1, activation: linear}]
      weights: [{W: [[1], [2], [3], [4]], b: [0, 0, 0, 0]}, {W: [[1, 1, 1, 1]], b: [0]}]
      training: {learning_rate: 0, batch_size: null}
      seed: 1
    view: stage=a-1&show=a
    controls: [steps, microscope]
    goal: {answer: {near: 10, within: 0.01}}
    right: 1
    en:
      title: The mask
      text: |
        In training, **dropout** sets each neuron to 0 with probability p, and divides the others by 1 − p. Here p = 0.5.
        The learning rate is 0, so each **Step** only draws a new mask m.
      question: Why are the other neurons divided by 1 − p?
      options: [To keep the mean of a, To keep a below 1]
      task: Press **Step** several times and watch the output. Without a mask it would be 1 + 2 + 3 + 4. What is its mean over all masks?
      because: Each neuron is doubled half of the time, and 0 otherwise. So the mean is the output with no mask, and predictions can use the whole network unchanged.
    zh:
      title: 掩码
      text: |
        训练时，**丢弃法**以概率 p 把每个神经元置为 0，并把其余的除以 1 − p。这里 p = 0.5。学习率是 0，所以每点一次**单步**只是抽取一个新的掩码 m。
      question: 为什么其余的神经元要除以 1 − p？
      options: [让 a 的均值不变, 让 a 小于 1]
      task: 多点几次**单步**，观察输出。没有掩码时它是 1 + 2 + 3 + 4。对所有掩码取平均，输出是多少？
      because: 每个神经元有一半的时候加倍，另一半为 0。所以均值正是没有掩码时的输出，预测时可以原样使用整个网络。

  - id: dropout
    network: *noisy
    view: speed=7
    controls: [play, dropout]
    goal: {epoch: {min: 600}, validation_loss: {max: 0.5}}
    right: 2
    en:
      title: Dropout against noise
      text: |
        Bending around one point takes several neurons that work together exactly. With dropout, any of them may be missing.
      question: What will dropout do to the training loss?
      options: [Lower it, Raise it]
      task: Choose a **Dropout**, so that the validation loss is at most 0.5 after 600 epochs or more.
      because: The network can no longer fit the noise, so it does worse on the training points and better on new ones. A small network needs only a little dropout.
    zh:
      title: 用丢弃法对付噪声
      text: |
        绕着一个点弯曲，需要好几个神经元精确配合。有了丢弃法，其中任何一个都可能缺席。
      question: 丢弃法会让训练损失怎样变化？
      options: [降低, 升高]
      task: 选一个**丢弃法**的概率，使训练 600 轮以上之后验证损失不超过 0.5。
      because: 网络再也无法拟合噪声，所以在训练样本上变差，在新样本上变好。小网络只需要很小的丢弃概率。

  - id: l1
    network:
      data: {dataset: circle, features: [x1, x2, x1^2, x2^2, x1*x2, sin(x1), sin(x2)]}
      layers: [{units: 1, activation: sigmoid}]
      training: {learning_rate: 0.5, batch_size: null, l1_update: proximal}
    controls: [play, l1]
    goal: {zero_weights: {min: 5}, train_accuracy: {min: 0.98}}
    right: 2
    en:
      title: Exact zeros
      text: |
        The **L1 penalty** pulls each weight towards 0 by the same amount at each step, and stops it there.
        A weight survives only if the loss pulls harder. This neuron has seven inputs.
      question: How many inputs does it need for a circle?
      options: [One, Two, All seven]
      task: Choose an **L1 penalty** and press **Play**, until five edges have gone and 98% of the points are right.
      because: A circle is x₁² + x₂² < r², and L1 found those two inputs. L2 pulls less as a weight shrinks, so it never reaches 0.
    zh:
      title: 精确的零
      text: |
        **L1 正则化**每一步都把每个权重向 0 拉同样的距离，到了 0 就停住。只有损失拉得更用力，权重才能留下来。这个神经元有七个输入。
      question: 分出一个圆，它需要几个输入？
      options: [一个, 两个, 七个都要]
      task: 选一个 **L1 正则化**系数并点击**开始**，直到五条连线消失，且准确率达到 98%。
      because: 圆就是 x₁² + x₂² < r²，L1 找出了这两个输入。权重越小，L2 的拉力越弱，所以永远到不了 0。
