en: {title: Backpropagation, summary: "Every δ and gradient by hand, and why δ vanishes."}
zh: {title: 反向传播, summary: 亲手算出每个 δ 和梯度，并理解 δ 为什么会消失。}
steps:
  - id: output
    network: &small
      data: {x: [[1, 2]], y: [[1]]}
      layers: [{units: 2, activation: sigmoid}, {units: 1, activation: sigmoid}]
      loss: squared
      weights: [{W: [[1, -0.5], [0.5, 0.5]], b: [0, -0.5]}, {W: [[2, -2]], b: [0]}]
      training: {learning_rate: 1}
    view: show=a&stage=loss-2
    controls: [microscope]
    goal: {answer: {near: -0.1455, within: 0.001}}
    right: 1
    en:
      title: The error term δ
      text: |
        A neuron's **δ = ∂L/∂z** says how the loss would change if its z grew a little. At the output the chain rule gives
        δ = (a − y) · f′(z), and for the sigmoid f′ = a(1 − a).
      question: The output is 0.39 and the target is 1. What sign has δ?
      options: [Negative, Positive]
      task: Work δ out, check it with **›** in the microscope, and type it here to three decimal places.
      because: A larger z would lower the loss, so δ is negative. It is −0.614 × 0.237.
    zh:
      title: 误差项 δ
      text: |
        神经元的**误差项 δ = ∂L/∂z** 表示它的 z 稍微增大时，损失会怎样变化。在输出层，由链式法则得 δ = (a − y) · f′(z)；对 sigmoid 有 f′ = a(1 − a)。
      question: 输出是 0.39，目标是 1。δ 是什么符号？
      options: [负, 正]
      task: 先自己算出 δ，再在显微镜中点 **›** 核对，保留三位小数填在这里。
      because: z 增大会使损失减小，所以 δ 是负的，等于 −0.614 × 0.237。

  - id: hidden
    network: *small
    view: show=a&stage=delta-2
    controls: [microscope]
    goal: {answer: {near: 0.0572, within: 0.001}}
    right: 2
    en:
      title: Passing δ back
      text: |
        A hidden neuron has no target. It affects the loss only through the neurons that it feeds, so it collects their δ
        through the same weights: **δ⁽ˡ⁾ = (W⁽ˡ⁺¹⁾)ᵀ δ⁽ˡ⁺¹⁾ ⊙ f′(z⁽ˡ⁾)**. The sign ⊙ multiplies element by element.
      question: The lower hidden neuron feeds the output through a weight of −2. What sign has its δ?
      options: [Negative, Positive]
      task: Press **›** once more, and type the lower neuron's δ here.
      because: It is −2 × −0.145 × 0.197. More activity there would push the output down, away from the target.
    zh:
      title: 把 δ 传回去
      text: |
        隐含神经元没有目标值。它只能通过下一层的神经元影响损失，所以沿着同样的权重把它们的 δ 收集回来：**δ⁽ˡ⁾ = (W⁽ˡ⁺¹⁾)ᵀ δ⁽ˡ⁺¹⁾ ⊙ f′(z⁽ˡ⁾)**。⊙ 表示逐元素相乘。
      question: 下面那个隐含神经元到输出的权重是 −2。它的 δ 是什么符号？
      options: [负, 正]
      task: 再点一次 **›**，把下面那个神经元的 δ 填在这里。
      because: 它等于 −2 × −0.145 × 0.197。这个神经元越活跃，输出就越低，离目标越远。

  - id: update
    network: *small
    view: show=delta&stage=gradient-1&neuron=1-0-2
    controls: [microscope, steps]
    goal: {step: {min: 1}, answer: {near: -0.3545, within: 0.001}}
    right: 2
    en:
      title: From δ to the weights
      text: |
        A weight's gradient is the δ at its end times the activation at its start: **∂L/∂W = δ aᵀ**. A bias's is δ itself.
        So one pass back gives every gradient at once. The learning rate here is 1.
      question: The inputs are 1 and 2. Which of a hidden neuron's two weights will change more?
      options: [The one from x₁, The one from x₂, Both alike]
      task: The weight from x₂ to the upper neuron is −0.5. Type what it will be after one update, then press **Step** and watch it in the neuron's panel.
      because: Its gradient is −0.0727 × 2, so it becomes −0.5 + 0.145. Twice the input means twice the share of the blame.
    zh:
      title: 从 δ 到权重
      text: |
        一个权重的梯度，等于它终点的 δ 乘以起点的活性值：**∂L/∂W = δ aᵀ**；偏置的梯度就是 δ 本身。所以反向走一遍，就同时得到了全部梯度。这里的学习率是 1。
      question: 两个输入分别是 1 和 2。隐含神经元的两个权重，哪个变化更大？
      options: [来自 x₁ 的, 来自 x₂ 的, 一样大]
      task: 从 x₂ 到上面那个神经元的权重是 −0.5。填入它更新一次后的值，再点**单步**，在神经元面板中验证。
      because: 它的梯度是 −0.0727 × 2，所以变成 −0.5 + 0.145。输入大一倍，承担的“责任”也大一倍。

  - id: exercise
    exercise: backward
    goal: {marks: {min: 0.8}}
    right: 1
    en:
      title: A whole step by hand
      text: |
        Go forward, go back, and update, on a network of your own. ReLU's f′ is 1 where z > 0, and 0 elsewhere.
        A slip costs one mark only: what follows from it is marked on your own numbers.
      question: Which weights carry δ back to the hidden layer?
      options: [Those from before the update, The updated ones]
      task: Fill in the boxes and hand them in. You need 80%, and can try another network.
      because: All gradients belong to the same point, so nothing is updated until the last of them is known.
    zh:
      title: 亲手完成一整步
      text: |
        在专属于你的网络上，依次完成前向传播、反向传播和更新。ReLU 的 f′ 在 z > 0 时为 1，否则为 0。一处失误只扣一次分：后面的结果按你自己的数来评判。
      question: 把 δ 传回隐含层时，用的是哪些权重？
      options: [更新之前的, 更新之后的]
      task: 填好各个空格后提交。需要答对 80%，也可以换一个网络再试。
      because: 所有梯度都对应同一组参数，所以要等全部算完才能更新。

  - id: vanishing
    network:
      layers:
        - {units: 4, activation: sigmoid}
        - {units: 4, activation: sigmoid}
        - {units: 4, activation: sigmoid}
        - {units: 4, activation: sigmoid}
        - {units: 1, activation: sigmoid}
    controls: [play, activation, paint, curve]
    goal: {initial_delta_ratio: {min: 0.1}}
    right: 3
    en:
      title: Vanishing δ
      text: |
        On its way back, δ is multiplied by f′ in every layer, and the sigmoid's f′ is never more than ¼.
        This network has four hidden layers of sigmoids.
      question: After four such layers, how much of the output's δ is left?
      options: [About half, About a tenth, Less than a hundredth]
      task: Choose **δ** under Show, and play for a moment to see how little happens. Then change activations until, at the first weights, the first layer's δ is at least a tenth of the output's.
      because: (¼)⁴ is 1/256, so the first layers barely learn. The slope of tanh reaches 1, and that of ReLU is 1 wherever it is on. That is why deep networks use them.
    zh:
      title: δ 的消失
      text: |
        这个网络有四个 sigmoid 隐含层。δ 每往回传一层，都要乘以 f′，而 sigmoid 的 f′ 最大只有 ¼。
      question: 经过四个这样的层，输出层的 δ 还剩下多少？
      options: [大约一半, 大约十分之一, 不到百分之一]
      task: 在“显示”中选择 **δ**，先训练一会儿，看看学习有多慢。再更换激活函数，使初始权重下第一层的 δ 至少达到输出层的十分之一。
      because: (¼)⁴ 只有 1/256，所以前几层几乎学不动。tanh 的斜率最大为 1，ReLU 激活时斜率恒为 1，这正是深层网络使用它们的原因。
