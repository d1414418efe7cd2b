en: {title: The landscape and optimisers, summary: "What gradient descent descends, and how momentum, Adam and a schedule help."}
zh: {title: 损失地形与优化器, summary: 梯度下降究竟在什么上面下降，动量法、Adam 和学习率调度又怎样帮忙。}
steps:
  - id: bowl
    network:
      data: {x: [[-1.5], [-0.5], [0.5], [1.5]], y: [[-1], [0], [1], [2]]}
      layers: &neuron [{units: 1, activation: linear}]
      weights: [{W: [[-1]], b: [-1.2]}]
      training: {learning_rate: 0.2, batch_size: null}
    view: landscape=1-0-1,1-0-0,x_-1.5_2.5,y_-1.7_2.3
    controls: [steps, landscape]
    goal: {train_loss: {max: 0.01}}
    right: 2
    en:
      title: A bowl
      text: |
        This neuron fits a line, so it has two parameters: the slope w and the bias b. Each point of the **landscape** is one line,
        and its height is that line's loss. A **contour** joins lines of equal loss.
      question: Which way does a step of gradient descent go?
      options: [Along a contour, Straight across the contours]
      task: Press **Step** and watch the path, until the loss is at most 0.01.
      because: The gradient is at right angles to the contours. The steps shrink by themselves, because the bowl flattens near its bottom.
    zh:
      title: 一只碗
      text: |
        这个神经元拟合一条直线，所以有两个参数：斜率 w 和偏置 b。**损失地形**上的每个点代表一条直线，高度就是它的损失。**等高线**把损失相同的点连在一起。
      question: 梯度下降的一步朝哪个方向走？
      options: [沿着等高线, 垂直穿过等高线]
      task: 点击**单步**并观察路径，直到损失不超过 0.01。
      because: 梯度与等高线垂直。越接近碗底地形越平，所以步子会自己变小。

  - id: momentum
    network: &ravine
      data: {x: [[-6], [-2], [1], [7]], y: [[-2], [0], [1.5], [4.5]]}
      layers: *neuron
      weights: [{W: [[-0.6]], b: [-1.5]}]
      training: {learning_rate: 0.02, batch_size: null}
    view: landscape=1-0-1,1-0-0,x_-1.5_2.5,y_-1.8_2.2&speed=5
    controls: [play, optimizer, landscape]
    goal: {step: {max: 100}, train_loss: {max: 0.005}}
    right: 1
    en:
      title: A ravine
      text: |
        Here x is large, so the loss is steep along w and flat along b. The rate must be small for the steep side, and then the flat
        side is slow. **Momentum** adds 0.9 of the last step to each new one.
      question: Where does momentum build up speed?
      options: [Along the ravine, Across it]
      task: Play with SGD first. Then start again with **⟲**, and find an optimiser whose loss is at most 0.005 by step 100.
      because: Across the ravine the gradient keeps changing sign, so the swings die down. Along it the steps add up, to as much as ten times their length. Scaling the inputs would have made it a bowl.
    zh:
      title: 峡谷
      text: |
        这里的 x 很大，所以损失沿 w 方向很陡，沿 b 方向很平。为了陡的一侧，学习率必须很小，平的一侧就走得很慢。**动量法**把上一步的 0.9 倍加到新的一步上。
      question: 动量会在哪个方向上越积越快？
      options: [沿着峡谷, 横穿峡谷]
      task: 先用 SGD 训练一次。再用 **⟲** 重来，找一个在 100 步之内把损失降到 0.005 的优化器。
      because: 横穿峡谷的梯度不断变号，摆动于是逐渐平息；沿着峡谷的步子则不断累加，可达原来的十倍。如果先缩放输入，峡谷就会变成碗。

  - id: adaptive
    network: *ravine
    view: landscape=1-0-1,1-0-0,x_-1.5_2.5,y_-1.8_2.2,start_-0.6_-1.5,sgd_0.08,momentum_0.01,adam_0.1
    controls: [play, optimizer, learning_rate, landscape]
    goal: {optimizer: adam, learning_rate: {min: 0.1}, train_loss: {max: 0.005}}
    right: 3
    en:
      title: A race
      text: |
        Three optimisers race from one start, which you can drag. **Adam** divides each parameter's step by the typical size of its own
        gradient, as AdaGrad and RMSProp do. At the start, the gradient for w is ten times that for b.
      question: Which way does Adam set off?
      options: [Mostly along w, Mostly along b, Equally along both]
      task: Watch the race. Then give the network itself Adam and a rate of 0.1, at which SGD diverges, and play until the loss is at most 0.005.
      because: Adam's first step is α for every parameter, whatever its gradient. So a flat direction is no slower than a steep one.
    zh:
      title: 赛跑
      text: |
        三个优化器从同一个起点出发，起点可以拖动。**Adam** 把每个参数的步长除以它自己梯度的典型大小，AdaGrad 和 RMSProp 也是如此。在起点，w 的梯度是 b 的十倍。
      question: Adam 起步时朝哪个方向走？
      options: [主要沿 w, 主要沿 b, 两个方向一样多]
      task: 先看看赛跑。再让网络本身使用 Adam 和 0.1 的学习率（SGD 在这个学习率下会发散），训练到损失不超过 0.005。
      because: 无论梯度多大，Adam 的第一步对每个参数都是 α。所以平坦的方向并不比陡峭的方向慢。

  - id: schedule
    network:
      data: {dataset: sine_1d, samples: 100, noise: 0.2}
      layers: *neuron
      training: {learning_rate: 0.25, batch_size: 1}
    view: landscape=1-0-1,1-0-0,x_-1.2_1.2,y_-1.2_1.2
    controls: [play, schedule, landscape]
    goal: {train_loss: {max: 0.19695}, epoch: {min: 100}}
    right: 2
    en:
      title: Coming to rest
      text: |
        With one point in each batch, every step aims at a different bottom. A **schedule** lowers the learning rate as the epochs pass.
      question: Without a schedule, where does the path end?
      options: [At the bottom, Nowhere; it keeps jumping around it]
      task: Play for a while. Then choose a **Rate schedule**, and play on until the loss has settled at its minimum, 0.1969.
      because: The size of the jumps is set by the rate. Large steps get near the bottom quickly, and only small ones can stay there.
    zh:
      title: 停下来
      text: |
        每批只有一个样本时，每一步瞄准的谷底都不一样。**学习率调度**随着轮数增加逐渐降低学习率。
      question: 没有调度时，路径会停在哪里？
      options: [停在谷底, 停不下来，一直在谷底周围跳动]
      task: 先训练一会儿。再选一种**学习率调度**继续训练，直到损失稳定在最小值 0.1969。
      because: 跳动的幅度由学习率决定。大步子能很快接近谷底，只有小步子才能停在那里。

  - id: slice
    network: {data: {dataset: circle}}
    view: landscape=1-0-1,1-0-2
    controls: [play, landscape]
    goal: {train_accuracy: {min: 0.98}}
    right: 2
    en:
      title: Only a slice
      text: |
        This network has 25 parameters, so its landscape has 25 dimensions. The picture varies two of them, and holds the other 23 still.
        Click edges to choose the two.
      question: Will this surface keep its shape during training?
      options: ["Yes", "No"]
      task: Press **Play** until 98% of the points are right. Then try other edges, and the principal plane.
      because: The other 23 parameters move, so the slice moves through the whole landscape. A dip in a slice need not be a minimum, since another direction may lead down.
    zh:
      title: 只是一个切片
      text: |
        这个网络有 25 个参数，所以它的损失地形有 25 维。图中只改变其中两个，其余 23 个保持不动。点击连线可以选择是哪两个。
      question: 训练过程中，这个曲面的形状会保持不变吗？
      options: [会, 不会]
      task: 点击**开始**，直到准确率达到 98%。再试试别的连线，以及主平面。
      because: 其余 23 个参数在移动，切片也就在整个地形中移动。切片上的低谷未必是极小值，因为别的方向可能还能往下走。
