en: {title: One neuron, summary: "A weighted sum, a bias and a curve. Set logic gates by hand."}
zh: {title: 一个神经元, summary: 加权和、偏置和一条曲线。亲手搭出逻辑门。}
steps:
  - id: one-algorithm
    network:
      data: {dataset: gaussians}
      layers: [{units: 1, activation: sigmoid}]
      weights: [{W: [[-1, 0.9]], b: [0]}]
      training: {learning_rate: 0.003}
    controls: [play]
    goal: {train_accuracy: {min: 0.98}}
    right: 2
    en:
      title: One way to learn
      text: |
        In experiments on young ferrets, signals from the eyes were rerouted to the part of the brain
        that normally hears. That tissue learned to respond to what the eyes saw.

        Perhaps the brain needs only **one learning algorithm**, and the data decides what is learned.
        Here is one artificial neuron. It is to tell blue points from orange ones, and for now it guesses badly.
      question: Nobody tells it where the boundary belongs. What will examples alone do?
      options: [Nothing, Turn the boundary until it parts the colours, Bend the boundary around each point]
      task: Press **Play**, and wait until at least 98% of the training points are right.
      because: Each example nudges three numbers, and the line turns into place. One neuron's boundary is always straight.
    zh:
      title: 同一种学习方法
      text: |
        在幼年雪貂的实验中，研究者把来自眼睛的信号改接到原本负责听觉的脑区，结果这片脑区学会了对视觉信号作出反应。

        也许大脑只需要**一种学习算法**，学到什么则由数据决定。这里是一个人工神经元，它要区分蓝点和橙点，目前还猜得很差。
      question: 没有人告诉它边界应该在哪里。只靠样本，会发生什么？
      options: [什么也不会发生, 边界会转动，直到把两种颜色分开, 边界会弯曲，绕过每一个点]
      task: 点击**开始**，等到至少 98% 的训练样本分类正确。
      because: 每个样本都把三个参数轻轻推动一下，直线就转到了合适的位置。单个神经元的边界永远是直线。

  - id: unit
    figure: neuron
    network:
      data: {x: [[2, -1]], y: [[1]]}
      layers: [{units: 1, activation: sigmoid}]
      weights: [{W: [[1.5, 1]], b: [-1]}]
    view: stage=z-1
    controls: [microscope]
    goal: {answer: {near: 0.7311, within: 0.005}}
    right: 3
    en:
      title: From dendrites to a formula
      text: |
        A nerve cell gathers signals on its **dendrites** and sends one on along its **axon**. The *logistic unit* copies that.
        It weighs its inputs and adds a bias, z = w₁x₁ + w₂x₂ + b. Then it answers a = 1 / (1 + e⁻ᶻ), the **sigmoid** of z.
      question: The microscope below the network shows z = 1. Where will a be?
      options: [Below 0, Between 0 and 0.5, Between 0.5 and 1, Above 1]
      task: Press **›** in the microscope to go from z to a, and type a here.
      because: The sigmoid squeezes any z into the range from 0 to 1, and passes 0.5 at z = 0.
    zh:
      title: 从树突到公式
      text: |
        神经细胞用**树突**收集信号，再沿**轴突**发出一个信号。*逻辑斯谛单元*模仿的正是这一点：先对输入加权并加上偏置，得到净活性值 z = w₁x₁ + w₂x₂ + b；再输出活性值 a = 1 / (1 + e⁻ᶻ)，即 z 的 **sigmoid** 函数。
      question: 网络下方的显微镜显示 z = 1。a 会落在哪里？
      options: [小于 0, 0 到 0.5 之间, 0.5 到 1 之间, 大于 1]
      task: 在显微镜中点击 **›**，从 z 走到 a，然后把 a 填在这里。
      because: sigmoid 把任意的 z 压缩到 0 与 1 之间，并在 z = 0 处经过 0.5。

  - id: and
    network:
      data: {dataset: and_gate}
      layers: [{units: 1, activation: sigmoid}]
      weights: [{W: [[20, 20]], b: [10]}]
    view: neuron=1-0-0
    goal: {train_accuracy: 1, train_loss: {max: 0.1}}
    right: 1
    en:
      title: The bias, and AND
      text: |
        x₁ AND x₂ is 1 only when both inputs are 1: the blue point. With both weights at 20, the weighted sum
        is 0, 20, 20 or 40. The **bias** b is added to it, and the neuron fires when the total is above 0.
      question: Which bias lets only the last of the four fire?
      options: ["−30", "−10", "10"]
      task: Type a new bias *b* in the box on the network, and press Enter. All four points should be on their own colour.
      because: With b = −30, z is −30, −10, −10 and 10. The bias is the threshold with its sign changed. It shifts the line without turning it.
    zh:
      title: 偏置与“与”门
      text: |
        只有两个输入都为 1 时，x₁ AND x₂ 才等于 1，也就是图中的蓝点。两个权重都是 20，加权和分别为 0、20、20、40。再加上**偏置** b，总和大于 0 时神经元就被激活。
      question: 偏置取哪个值，才能只让最后一种情况激活？
      options: ["−30", "−10", "10"]
      task: 在网络上的小窗口里输入新的偏置 *b*，按回车。让四个点都落在各自颜色的区域里。
      because: b = −30 时，z 依次为 −30、−10、−10、10。偏置就是阈值的相反数，它只平移直线，不改变方向。

  - id: or
    network:
      data: {dataset: or_gate}
      layers: [{units: 1, activation: sigmoid}]
      weights: [{W: [[0, 0]], b: [0]}]
    view: neuron=1-0
    goal: {train_accuracy: 1, train_loss: {max: 0.1}}
    right: 2
    en:
      title: OR, from nothing
      text: |
        x₁ OR x₂ is 0 only when both inputs are 0. This time all three numbers are yours to set.
        The **loss**, under the curve, says how unsure or wrong the neuron is.
      question: You have found numbers that work. What does multiplying all three by 10 do?
      options: [It moves the line, It keeps the line and makes the neuron surer, Nothing]
      task: Set *b* and both weights, so that all four points are right and the loss is at most 0.1.
      because: The line is where z = 0, so it stays. Larger numbers push a nearer to 0 and 1. One answer is b = −10 with both weights 20.
    zh:
      title: 从零搭出“或”门
      text: |
        只有两个输入都为 0 时，x₁ OR x₂ 才等于 0。这一次三个参数都由你来定。曲线下方的**损失**表示神经元有多不确定、错得多厉害。
      question: 假设你已经找到一组可行的参数。把三个数都乘以 10，会怎样？
      options: [直线会移动, 直线不变，神经元更加确定, 毫无变化]
      task: 设置 *b* 和两个权重，使四个点全部正确，且损失不超过 0.1。
      because: 直线是 z = 0 的位置，所以不变；参数越大，a 越接近 0 或 1。一组答案是 b = −10，两个权重都取 20。

  - id: not
    network:
      data: {dataset: not_gate}
      layers: [{units: 1, activation: sigmoid}]
      weights: [{W: [[0]], b: [0]}]
    view: neuron=1-0
    goal: {train_accuracy: 1, train_loss: {max: 0.1}}
    right: 2
    en:
      title: NOT
      text: |
        NOT has one input, and turns 0 into 1 and 1 into 0. The plot now shows the output against that input.
      question: What sign must the weight have?
      options: [Positive, Negative, Either will do]
      task: Set *b* and the weight, so that the curve passes close to both points.
      because: A negative weight inhibits. A positive bias fires the neuron at x = 0, and the weight overrules it at x = 1, as b = 10 and w = −20 do.
    zh:
      title: “非”门
      text: |
        NOT 只有一个输入：把 0 变成 1，把 1 变成 0。现在图中画的是输出随这个输入的变化。
      question: 权重应该取什么符号？
      options: [正, 负, 都可以]
      task: 设置 *b* 和权重，让曲线贴近两个点。
      because: 负权重起抑制作用。正的偏置使神经元在 x = 0 时激活，而 x = 1 时权重把它压下去，例如 b = 10、w = −20。

  - id: activations
    network:
      data:
        x: [[-3], [-2], [-1.4], [-0.4], [0], [0.4], [1.4], [2], [3]]
        y: [[0], [0], [0], [1], [1], [1], [0], [0], [0]]
      layers: [{units: 1, activation: sigmoid}]
      loss: squared
      weights: [{W: [[1]], b: [0]}]
    controls: [activation]
    goal: {train_accuracy: 1}
    right: 4
    en:
      title: Other activation functions
      text: |
        The curve from z to a is the **activation function**. *Linear* passes z on. *ReLU* cuts off what is negative.
        *tanh* is a sigmoid stretched to run from −1 to 1. The *Gaussian* is e^(−z²).

        Here z = x, so the plot shows the function itself. The blue points are in the middle.
      question: Which one can be high in the middle and low on both sides?
      options: [Linear, ReLU, tanh, Gaussian]
      task: Try each in the list above the neuron, and keep the one that fits.
      because: The others never come down again as z grows. To make a bump from them takes several neurons, which is the next lesson.
    zh:
      title: 其他激活函数
      text: |
        从 z 到 a 的这条曲线叫作**激活函数**。*线性*函数原样输出 z；*ReLU* 把负的部分截为 0；*tanh* 是拉伸到 −1 与 1 之间的 sigmoid；*高斯*函数是 e^(−z²)。

        这里 z = x，所以图中画的就是函数本身。蓝点位于中间。
      question: 哪一个能做到中间高、两边低？
      options: [线性, ReLU, tanh, 高斯]
      task: 在神经元上方的列表里逐个试一试，留下合适的那个。
      because: 其余几个函数随 z 增大都不会再下降。要用它们拼出一个凸起，需要好几个神经元，这正是下一课的内容。
