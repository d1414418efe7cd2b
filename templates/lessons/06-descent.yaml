en: {title: Gradient descent, summary: "The rate, the batch, divergence, and when to stop."}
zh: {title: 梯度下降, summary: 学习率、批量、发散，以及何时停止。}
steps:
  - id: rate
    network: &slope
      data: {dataset: slope}
      layers: [{units: 1, activation: linear}]
      weights: [{W: [[-1, 0.5]], b: [1]}]
      training: {learning_rate: 0.001, batch_size: null}
    controls: [steps, learning_rate]
    goal: {train_loss: {max: 0.001}, step: {max: 10}}
    right: 2
    en:
      title: The learning rate
      text: |
        The **gradient** says how the loss changes with each weight, and points uphill. So each **step** goes the other way:
        w ← w − α ∂R/∂w. The **learning rate** α sets its length.

        This neuron is to match a sloping plane, and starts far from it.
      question: At α = 0.001, how far will ten steps get?
      options: [All the way, Hardly anywhere]
      task: Press **Step** a few times. Then find a rate that gets the loss to 0.001 within 10 steps. **⟲** starts again.
      because: A small rate is safe but slow. Here 0.5 arrives in a few steps. At 1 the steps jump across the valley and back.
    zh:
      title: 学习率
      text: |
        **梯度**表示损失随每个权重怎样变化，它指向上坡的方向。所以每一**步**都朝反方向走：w ← w − α ∂R/∂w。**学习率** α 决定步子的大小。

        这个神经元要拟合一个斜面，起点离目标很远。
      question: α = 0.001 时，十步能走多远？
      options: [直接到达, 几乎没动]
      task: 先点几次**单步**。再找一个学习率，在 10 步之内把损失降到 0.001。点 **⟲** 可以重来。
      because: 学习率小虽然稳妥，却很慢。这里取 0.5 几步就能到达；取 1 则会在山谷两侧来回跳。

  - id: diverge
    network: *slope
    view: log=true&speed=8
    controls: [play, learning_rate]
    goal: {status: diverged}
    right: 3
    en:
      title: Too far
      text: |
        If larger steps are faster, why not take huge ones? The curve is on a logarithmic scale now, since it may need the room.
      question: What will α = 3 do?
      options: [Arrive in one step, Circle around the best weights for ever, Make the loss grow without end]
      task: Raise the rate and press **Play**, until training diverges.
      because: A step that overshoots lands where the slope is steeper, so the next overshoots more. When a loss explodes, lower the rate first.
    zh:
      title: 步子太大
      text: |
        既然步子大走得快，为什么不迈得更大？曲线现在用的是对数坐标，因为可能需要很大的范围。
      question: α = 3 会怎样？
      options: [一步到位, 永远绕着最优点打转, 损失无限增大]
      task: 调高学习率并点击**开始**，直到训练发散。
      because: 跨过头的一步会落在更陡的地方，于是下一步跨得更过头。损失爆炸时，首先应该调低学习率。

  - id: batch
    network:
      data: {dataset: slope, noise: 0.1}
      layers: [{units: 1, activation: linear}]
      weights: [{W: [[-1, 0.5]], b: [1]}]
      training: {learning_rate: 0.03, batch_size: null}
    controls: [steps, batch_size]
    goal: {epoch: {max: 1}, train_loss: {max: 0.01}}
    right: 2
    en:
      title: The batch
      text: |
        So far each step used all 250 points. A **mini-batch** of a few gives a rougher gradient for much less work.
        One epoch looks at every point once, so it costs about the same arithmetic either way.
      question: Which gets further in one epoch?
      options: [One exact step, Many rough steps]
      task: Press **Epoch** once. Then start again with **⟲**, and find a batch size that reaches a loss of 0.01 in one epoch.
      because: Rough directions are right on average, so many of them beat one exact step. That is stochastic gradient descent. Its price is a loss that jitters.
    zh:
      title: 批量
      text: |
        到目前为止，每一步都用到全部 250 个样本。只取几个样本组成**小批量**，梯度粗糙一些，计算量却小得多。一轮总是把每个样本看一遍，所以两种做法的计算量差不多。
      question: 同样训练一轮，哪种走得更远？
      options: [精确的一步, 粗糙的许多步]
      task: 先点一次**一轮**。再用 **⟲** 重来，找一个批量大小，在一轮之内把损失降到 0.01。
      because: 粗糙的方向平均来看是对的，所以许多小步胜过精确的一步。这就是随机梯度下降，代价是损失会抖动。

  - id: stopping
    network:
      data: {dataset: moons, samples: 200, noise: 0.5, test_fraction: 0.75, seed: 5}
      layers: [{units: 10}, {units: 10}, {units: 1, activation: sigmoid}]
      training: {optimizer: adam, learning_rate: 0.01}
    controls: [play]
    goal: {last_step: {min: 750}, test_loss: {max: 0.4}}
    right: 2
    en:
      title: When to stop
      text: |
        You can stop after a set number of epochs, or when the loss is low enough. Or you can watch the loss on points
        that are held back, and keep the weights from its lowest point. That is **early stopping**.
      question: Which weights will do best on new points?
      options: [The last ones, Some early ones]
      task: Play for 750 steps or more, and pause. Then drag back along the curve to where the test loss is at most 0.4.
      because: The best weights came long before the lowest training loss. Points used for this choice are called a validation set, and a fair final score needs fresh ones.
    zh:
      title: 何时停止
      text: |
        可以训练固定的轮数，也可以等损失足够低再停。还可以观察留出样本上的损失，保留它最低时的权重，这叫作**提前停止**。
      question: 哪个时刻的权重在新样本上表现最好？
      options: [最后的权重, 较早的权重]
      task: 训练至少 750 步后暂停，再沿曲线往回拖，找到测试损失不超过 0.4 的位置。
      because: 最好的权重远早于训练损失的最低点。用来做这种选择的样本叫验证集；要公平地给出最终成绩，还需要另一批新样本。
