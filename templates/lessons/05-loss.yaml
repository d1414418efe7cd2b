en: {title: Loss and risk, summary: "Squared loss, softmax and cross-entropy; overfitting and the penalty against it."}
zh: {title: 损失与风险, summary: 平方损失、softmax 与交叉熵；过拟合以及对付它的正则项。}
steps:
  - id: squared
    network:
      data: {x: [[2]], y: [[3]]}
      layers: [{units: 1, activation: linear}]
      weights: [{W: [[0.5]], b: [0]}]
    view: show=a&stage=loss-1&neuron=1-0-1&decimals=2
    controls: [microscope]
    goal: {train_loss: {near: 0.5, within: 0.001}}
    right: 2
    en:
      title: One number for how wrong
      text: |
        Training needs a single number to make small. The **squared loss** is L = ½ (a − y)², summed over the outputs.
        Here the output is 1 and the target is 3, so the error is 2 and the loss is 2.
      question: You halve the error. What happens to the loss?
      options: [It halves, It falls to a quarter]
      task: Change the weight so that the error is exactly half as large.
      because: With w = 1 the error is 1 and the loss is 0.5. Squaring makes large errors count far more than small ones.
    zh:
      title: 用一个数衡量错误
      text: |
        训练需要一个可以设法减小的数。**平方损失**是 L = ½ (a − y)²，对各个输出求和。这里输出是 1，目标是 3，所以误差是 2，损失也是 2。
      question: 把误差减半，损失会怎样？
      options: [也减半, 变成四分之一]
      task: 修改权重，使误差正好变成原来的一半。
      because: w = 1 时误差为 1，损失为 0.5。平方使大的误差远比小的误差更受重视。

  - id: softmax
    network:
      data: {x: [[1]], y: [[0, 1, 0]]}
      layers: [{units: 3, activation: softmax}]
      weights: [{W: [[0], [0], [0]], b: [2, 1, 0]}]
    view: show=a&stage=loss-1&neuron=1-1-0&decimals=2
    controls: [microscope]
    goal: {train_loss: {max: 0.1}}
    right: 1
    en:
      title: Softmax and cross-entropy
      text: |
        With three classes the target is **one-hot**: y = (0, 1, 0) means the second. **Softmax** turns the three z into
        probabilities, aₖ = exp(zₖ) / Σ exp(zⱼ).

        The **cross-entropy** L = −Σ yₖ ln aₖ then comes down to −ln of the probability given to the right class.
      question: What does adding 5 to all three z do to the loss?
      options: [Nothing, It falls, It rises]
      task: Change the second neuron's bias until the loss is at most 0.1.
      because: A common factor e⁵ cancels, so only the differences between the z matter. A loss of 0.1 means about 90% for the right class.
    zh:
      title: softmax 与交叉熵
      text: |
        有三个类别时，目标用 **one-hot** 向量表示：y = (0, 1, 0) 代表第二类。**softmax** 把三个 z 变成概率：aₖ = exp(zₖ) / Σ exp(zⱼ)。

        于是**交叉熵** L = −Σ yₖ ln aₖ 就等于正确类别所得概率的负对数。
      question: 把三个 z 都加上 5，损失会怎样？
      options: [不变, 减小, 增大]
      task: 修改第二个神经元的偏置，使损失不超过 0.1。
      because: 公因子 e⁵ 会被约掉，所以只有各个 z 之间的差起作用。损失为 0.1，表示正确类别的概率约为 90%。

  - id: entropy
    network:
      data: {x: [[1]], y: [[0.25, 0.75]]}
      layers: [{units: 2, activation: softmax}]
      loss: cross_entropy
      weights: [{W: [[0], [0]], b: [2, 0]}]
    view: show=a&stage=loss-1&speed=5
    controls: [play, microscope]
    goal: {train_loss: {max: 0.563}}
    right: 2
    en:
      title: Cross-entropy is not entropy
      text: |
        This target is itself uncertain: y = (0.25, 0.75). Its **entropy**, −Σ y ln y = 0.562, depends on y alone.
        The cross-entropy, −Σ y ln a, also depends on the network's answer.
      question: How low can training bring the cross-entropy?
      options: [To 0, To 0.562, Below 0]
      task: Press **Play**, and watch a and the loss settle.
      because: Cross-entropy is the entropy plus a price for believing a instead of y. That price is 0 only at a = y. A one-hot target has entropy 0.
    zh:
      title: 交叉熵不是熵
      text: |
        这个目标本身就带有不确定性：y = (0.25, 0.75)。它的**熵** −Σ y ln y = 0.562，只取决于 y；而交叉熵 −Σ y ln a 还取决于网络的输出。
      question: 训练最多能把交叉熵降到多少？
      options: [降到 0, 降到 0.562, 降到 0 以下]
      task: 点击**开始**，观察 a 和损失稳定下来。
      because: 交叉熵等于熵，再加上“把 y 误当成 a”的代价；只有 a = y 时这个代价才为 0。one-hot 目标的熵是 0。

  - id: overfitting
    network: &few-noisy-points
      data: {dataset: moons, samples: 200, noise: 0.5, test_fraction: 0.75, seed: 3}
      layers: [{units: 10}, {units: 10}, {units: 1, activation: sigmoid}]
      training: {optimizer: adam, learning_rate: 0.01}
    view: testpoints=true&speed=7
    controls: [play]
    goal: {train_loss: {max: 0.02}}
    right: 3
    en:
      title: Overfitting
      text: |
        The network learns from 50 noisy points, drawn solid. The rings are **test points**, which it never trains on.
        The dark curve is the mean loss on the first, and the violet curve on the second.
      question: The training loss will go to nearly 0. What will the test loss do?
      options: [Follow it down, Level off, "Fall, and then rise"]
      task: Press **Play** until the training loss is at most 0.02.
      because: After the shape, the network learns the noise. It bends around single points and is confidently wrong near them.
    zh:
      title: 过拟合
      text: |
        网络用 50 个带噪声的实心点来学习。圆圈是**测试样本**，从不参与训练。深色曲线是训练样本的平均损失，紫色曲线是测试样本的。
      question: 训练损失会降到接近 0。测试损失会怎样？
      options: [跟着一起下降, 趋于平稳, 先下降，后上升]
      task: 点击**开始**，直到训练损失不超过 0.02。
      because: 学完整体形状之后，网络开始学习噪声。它绕着个别的点弯曲，在这些点附近错得很“自信”。

  - id: penalty
    network: *few-noisy-points
    view: testpoints=true&speed=7
    controls: [play, l2]
    goal: {epoch: {min: 300}, test_loss: {max: 0.45}}
    right: 1
    en:
      title: A price on large weights
      text: |
        Sharp bends need large weights, so we charge for them. Training now minimises the **structural risk**,
        R = mean loss + (λ/2) Σ ‖W‖². The squared **Frobenius norm** ‖W‖² is the sum of the squared weights. Biases go free.
      question: With a good λ, what happens to the two losses?
      options: [Training loss up and test loss down, Both down, Both up]
      task: Choose an **L2 penalty** λ, and play. After 300 epochs the test loss should be at most 0.45. Try one that is too large as well.
      because: The network gives up on the odd points and keeps the shape. With too large a λ the weights shrink to nothing, and it learns nothing.
    zh:
      title: 为大权重付出代价
      text: |
        急转弯需要很大的权重，那就对大权重收费。现在训练要最小化的是**结构化风险** R = 平均损失 + (λ/2) Σ ‖W‖²，其中 **Frobenius 范数**的平方 ‖W‖² 是所有权重的平方和。偏置不计入。
      question: λ 取得合适时，两个损失会怎样变化？
      options: [训练损失上升，测试损失下降, 都下降, 都上升]
      task: 选一个 **L2 正则化**系数 λ，然后开始训练。300 轮之后，测试损失应不超过 0.45。也试试过大的 λ。
      because: 网络放弃了个别异常点，保住了整体形状。λ 过大时，权重会缩到几乎为 0，什么也学不到。
