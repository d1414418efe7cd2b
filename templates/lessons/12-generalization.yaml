en: {title: Bias and variance, summary: "Too simple, too flexible, and how to choose in between."}
zh: {title: 偏差与方差, summary: 太简单、太灵活，以及怎样在两者之间选择。}
steps:
  - id: underfitting
    network:
      data: {dataset: sine_1d, samples: 200, noise: 0.2}
      layers: [{units: 1}, {units: 1, activation: linear}]
      training: {optimizer: adam, learning_rate: 0.01}
    view: terms=true&speed=7
    controls: [play, units]
    goal: {test_loss: {max: 0.025}}
    right: 2
    en:
      title: Too simple
      text: |
        With one input, each neuron is a curve, and the output is their weighted sum. The dashed line is the true curve behind the noisy points.
      question: Can one neuron find it, given enough data and time?
      options: ["Yes", "No"]
      task: Press **Play**. Then add neurons, until the test loss is at most 0.025.
      because: One tanh can only rise or only fall. An error that no amount of data removes is called **bias**. The loss that remains now is the noise.
    zh:
      title: 太简单
      text: |
        只有一个输入时，每个神经元都是一条曲线，输出是它们的加权和。虚线是这些带噪声的点背后的真实曲线。
      question: 只要数据和时间足够，一个神经元能找到它吗？
      options: [能, 不能]
      task: 点击**开始**。再增加神经元，直到测试损失不超过 0.025。
      because: 一个 tanh 只能单调上升或单调下降。再多的数据也消除不了的误差叫作**偏差**。现在剩下的损失来自噪声。

  - id: more-data
    network:
      data: {dataset: sine_1d, samples: 20, noise: 0.4, test_fraction: 0, validation_fraction: 0.5}
      layers: [{units: 12}, {units: 12}, {units: 1, activation: linear}]
      training: {optimizer: adam, learning_rate: 0.02, batch_size: null}
    view: speed=8
    controls: [play, samples]
    goal: {epoch: {min: 3000}, validation_loss: {max: 0.15}}
    right: 1
    en:
      title: Too flexible
      text: |
        This network has 193 parameters, and ten noisy points to learn from.
      question: What will its curve do?
      options: [Pass through every point, Find the true curve]
      task: Play for 3,000 epochs. Then add **Points**, so that the validation loss is at most 0.15 after as many.
      because: The curve followed the noise, so another ten points would have given quite another curve. That is **variance**, and more data lowers it.
    zh:
      title: 太灵活
      text: |
        这个网络有 193 个参数，却只有十个带噪声的样本可学。
      question: 它的曲线会怎样？
      options: [穿过每一个点, 找到真实曲线]
      task: 先训练 3,000 轮。再增加**样本数**，使训练同样多轮之后验证损失不超过 0.15。
      because: 曲线跟着噪声走，换十个样本就会得到很不一样的曲线。这就是**方差**，更多的数据能降低它。

  - id: capacity
    network: &few
      data: {dataset: sine_1d, samples: 200, noise: 0.3, test_fraction: 0.4, validation_fraction: 0.5}
      layers: [{units: 8}, {units: 8}, {units: 1, activation: linear}]
      training: {optimizer: adam, learning_rate: 0.02, batch_size: null}
      init: normal
      init_scale: 2
    controls: [sweep]
    view: sweep=width:1,2,3,4,6,8,12,16;seeds:8;epochs:500;resample;tab:loss
    goal: {answer: {min: 2, max: 4}}
    right: 3
    en:
      title: Error against size
      text: |
        A **sweep** trains many networks: here eight of each width, each on 20 points of its own. It plots their losses against the width.
      question: What shape will the validation loss have?
      options: [Falling, Rising, A valley]
      task: Open **Sweep** and start it. Which width has the lowest validation loss, on average?
      because: The training loss falls with the width, so it cannot choose one. The validation loss has bias on its left and variance on its right.
    zh:
      title: 误差与规模
      text: |
        **批量对比**会训练许多网络：这里每种宽度八个，各用自己的 20 个样本。它把这些网络的损失按宽度画出来。
      question: 验证损失会是什么形状？
      options: [一直下降, 一直上升, 一个山谷]
      task: 打开**批量对比**并开始。哪个宽度的平均验证损失最低？
      because: 训练损失随宽度增加而下降，所以不能用它来选宽度。验证损失的左边是偏差，右边是方差。

  - id: resampling
    network: *few
    controls: [sweep]
    view: sweep=width:1,3,16;seeds:8;epochs:500;resample;tab:fits
    goal: {answer: {near: 16, within: 0.1}}
    right: 2
    en:
      title: Many fits at once
      text: |
        Lay the eight fits of one width over each other. **Bias** is how far their mean is from the true curve.
        **Variance** is how far they scatter around that mean.
      question: For the widest network, is the mean of its fits close to the true curve?
      options: ["No, it is as wild as each fit", "Yes, the wild parts cancel"]
      task: Open **Sweep**, start it, and look at the fits of each width. Which width has the largest variance?
      because: Its errors differ from one sample to the next, so they average out. The mean of the narrowest network stays far from the curve, which is bias. The squared error is bias² + variance + noise.
    zh:
      title: 把许多次拟合叠在一起
      text: |
        把同一宽度的八次拟合叠在一起。**偏差**是它们的均值离真实曲线有多远，**方差**是它们围绕这个均值有多分散。
      question: 对最宽的网络来说，各次拟合的均值接近真实曲线吗？
      options: [不接近，和单次拟合一样离谱, 接近，离谱的部分相互抵消了]
      task: 打开**批量对比**并开始，看看每种宽度的拟合。哪个宽度的方差最大？
      because: 它的误差随样本不同而不同，平均之后就抵消了。最窄的网络，其均值始终远离真实曲线，这就是偏差。平方误差 = 偏差² + 方差 + 噪声。
