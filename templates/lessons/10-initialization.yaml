en: {title: Initialisation, summary: "Why the first weights must be random, and neither too small nor too large."}
zh: {title: 初始化, summary: 初始权重为什么必须随机，而且既不能太小也不能太大。}
steps:
  - id: symmetry
    network:
      data: {dataset: circle}
      layers: [{units: 4}, {units: 1, activation: sigmoid}]
      init: zeros
    controls: [play, distributions]
    goal: {train_accuracy: {min: 0.95}}
    right: 2
    en:
      title: All zero
      text: |
        Training has to start somewhere, and 0 looks like a fair choice. Here every weight is 0, so every neuron is blank.
      question: What will training do from here?
      options: [Learn as usual, Nothing at all, Diverge]
      task: Press **Play** and wait. Then click the bar chart icon above the network, set σ to about 0.5, and reach 95%.
      because: Equal neurons get equal gradients, so they stay equal. At 0 those gradients are 0 too, since δ comes back through the weights. Random weights break the symmetry.
    zh:
      title: 全部为零
      text: |
        训练总得有个起点，0 看上去很公平。这里每个权重都是 0，所以每个神经元都是一片空白。
      question: 从这里开始训练会怎样？
      options: [照常学习, 毫无进展, 发散]
      task: 点击**开始**等一会儿。再点开网络上方的柱状图图标，把 σ 调到 0.5 左右，让准确率达到 95%。
      because: 相同的神经元得到相同的梯度，所以永远相同。权重为 0 时这些梯度也是 0，因为 δ 要经过权重传回来。随机的权重打破了这种对称。

  - id: too-small
    network:
      data: {dataset: circle}
      layers: &tanh [{units: 32}, {units: 32}, {units: 32}, {units: 32}, {units: 32}, {units: 32}, {units: 1, activation: sigmoid}]
      training: {learning_rate: 0.03}
      init: normal
      init_scale: 0.03
    view: distributions=true
    controls: [play, distributions]
    goal: {initial_delta_ratio: {min: 0.1, max: 5}}
    right: 1
    en:
      title: Too small
      text: |
        Each column is a layer, and each **histogram** shows how its values are spread around 0.
        A neuron adds up n = 32 weighted inputs, so each layer multiplies the variance by about nσ², on the way forward and on the way back.
      question: With σ = 0.03, what reaches the last hidden layer?
      options: [Almost nothing, The signal at full strength]
      task: Drag σ until the lines of variance are about level, so that the first layer's δ is 0.1 to 5 times the output's.
      because: Here nσ² was 0.03, and every layer applied it again. At nσ² = 1, or σ = 0.18, the signal keeps its size. That is **Xavier** initialisation.
    zh:
      title: 太小
      text: |
        每一列是一层，每个**直方图**显示这一层的数值在 0 附近怎样分布。一个神经元把 n = 32 个加权输入加起来，所以无论前向还是反向，每一层都把方差乘以约 nσ²。
      question: σ = 0.03 时，有多少信号能到达最后一个隐含层？
      options: [几乎没有, 信号完好无损]
      task: 拖动 σ，让各条方差曲线大致水平，使第一层的 δ 是输出层的 0.1 到 5 倍。
      because: 这里 nσ² 是 0.03，而且每过一层都要再乘一次。当 nσ² = 1，即 σ = 0.18 时，信号的大小保持不变。这就是 **Xavier** 初始化。

  - id: too-large
    network:
      data: {dataset: circle}
      layers: *tanh
      training: {learning_rate: 0.1}
      init: normal
      init_scale: 3
    view: distributions=true
    controls: [steps, distributions]
    goal: {epoch: {max: 5}, train_loss: {max: 0.25}}
    right: 2
    en:
      title: Too large
      text: |
        The same network now starts from σ = 3. Look at the row for a. The output of tanh cannot leave ±1, however large z is.
      question: Do large weights at least learn quickly?
      options: ["Yes, the signal is strong", "No, the neurons are stuck at ±1"]
      task: Press **Epoch** five times. Then find a σ that gets the loss to 0.25 within 5 epochs.
      because: Most neurons were **saturated**, where f′ is nearly 0. The few that were not passed on a δ that grew in every layer, so the updates were erratic.
    zh:
      title: 太大
      text: |
        同一个网络，现在从 σ = 3 开始。请看 a 那一行：无论 z 多大，tanh 的输出都不会超出 ±1。
      question: 大的权重至少学得快吧？
      options: [是的，信号很强, 不，神经元卡在了 ±1]
      task: 先点五次**一轮**。再找一个 σ，在 5 轮之内把损失降到 0.25。
      because: 大多数神经元都**饱和**了，那里 f′ 几乎为 0。少数没有饱和的神经元传回的 δ 又逐层放大，所以更新杂乱无章。

  - id: relu
    network:
      data: {dataset: circle}
      layers: [&relu {units: 32, activation: relu}, *relu, *relu, *relu, *relu, *relu, *relu, *relu,
        *relu, *relu, *relu, *relu, *relu, *relu, *relu, *relu, {units: 1, activation: sigmoid}]
      training: {learning_rate: 0.003}
    view: distributions=true
    controls: [play, distributions]
    goal: {initial_delta_ratio: {min: 0.03, max: 5}}
    right: 1
    en:
      title: ReLU needs more
      text: |
        Sixteen ReLU layers start from Xavier's σ, which suited tanh. But ReLU sets every negative z to 0, and that is half of them.
      question: By how much must σ² grow to make up for it?
      options: [Twice, Four times, Sixteen times]
      task: Make the lines of variance level again. Then press **Play**, if you like.
      because: Each layer lost half of the variance, so σ² = 2/n restores it. That is **He** initialisation. A factor of 2 is small, but sixteen of them make 65,536.
    zh:
      title: ReLU 需要更大的权重
      text: |
        十六个 ReLU 层从 Xavier 的 σ 开始，它很适合 tanh。可是 ReLU 把所有负的 z 都变成 0，而负的占了一半。
      question: σ² 要增大多少才能补回来？
      options: [两倍, 四倍, 十六倍]
      task: 让各条方差曲线重新变得水平。如果愿意，再点击**开始**看看。
      because: 每一层都损失一半的方差，所以取 σ² = 2/n 就能补回来。这就是 **He** 初始化。2 倍看似不多，十六个 2 相乘却是 65,536。
