en: {title: Layers, summary: "XNOR from three neurons, and from sums to matrices."}
zh: {title: 多层网络, summary: 用三个神经元搭出同或门，从求和走向矩阵。}
steps:
  - id: one-fails
    network:
      data: {dataset: xnor_gate}
      layers: [{units: 1, activation: sigmoid}]
      training: {learning_rate: 1, batch_size: null}
    controls: [play]
    goal: {epoch: {min: 100}}
    right: 3
    en:
      title: Too hard for one
      text: |
        XNOR is 1 when its two inputs are equal. Its blue points lie on one diagonal, and its orange points on the other.
        An **epoch** is one pass of training over all the points.
      question: Will one neuron learn it?
      options: ["Yes, quickly", "Yes, but slowly", "No, never"]
      task: Press **Play**, and watch the map and the loss for 100 epochs.
      because: No straight line parts the colours. The neuron ends up answering 0.5 everywhere, and the loss sticks at ln 2 = 0.693.
    zh:
      title: 一个神经元做不到
      text: |
        两个输入相等时，同或（XNOR）等于 1。蓝点在一条对角线上，橙点在另一条上。把全部样本训练一遍，叫作一**轮**。
      question: 单个神经元能学会它吗？
      options: [能，而且很快, 能，但是很慢, 永远不能]
      task: 点击**开始**，观察决策图和损失，训练 100 轮。
      because: 没有一条直线能把两种颜色分开。神经元最后处处输出 0.5，损失停在 ln 2 = 0.693。

  - id: xnor
    network:
      data: {dataset: xnor_gate}
      layers: [{units: 2, activation: sigmoid}, {units: 1, activation: sigmoid}]
      weights: [{W: [[20, 20], [-20, -20]], b: [-30, 10]}, {W: [[0, 0]], b: [0]}]
    view: neuron=2-0
    goal: {train_accuracy: 1, train_loss: {max: 0.1}}
    right: 2
    en:
      title: Three neurons
      text: |
        Two neurons now stand between input and output, in a **hidden layer**. The picture in each shows where it fires.
        The upper one is AND. The lower one fires when neither input is on.
      question: Which gate must the output neuron be, to make XNOR from those two?
      options: [AND, OR, NOT]
      task: Set the output neuron's *b* and its two weights.
      because: The inputs are equal if both are on, OR if neither is. So b = −10 with weights of 20 works again. Each layer builds on simpler answers.
    zh:
      title: 三个神经元
      text: |
        现在输入和输出之间多了两个神经元，组成**隐含层**。每个神经元里的小图显示它在哪里激活：上面的是“与”门，下面的在两个输入都为 0 时激活。
      question: 要用这两个结果得到同或，输出神经元应该是什么门？
      options: [与, 或, 非]
      task: 设置输出神经元的 *b* 和两个权重。
      because: 两个输入相等，就是“都为 1”或“都为 0”。所以 b = −10、权重取 20 同样可行。每一层都建立在更简单的结果之上。

  - id: matrices
    network:
      data: {x: [[2, 1]], y: [[1]]}
      layers: [{units: 3, activation: relu}, {units: 1, activation: linear}]
      weights: [{W: [[1, -1], [0.5, 2], [-2, 1]], b: [0, 0.5, 1]}, {W: [[1, 0.5, 2]], b: [-1]}]
    view: stage=z-1&decimals=2
    controls: [microscope]
    goal: {answer: {near: 1.75, within: 0.001}}
    right: 1
    en:
      title: From sums to matrices
      text: |
        Three neurons mean three sums. Stack their weights as the rows of a matrix W, and one line says it all:
        **z = W a + b**, then **a = f(z)**. The next layer does the same with this a. That is the **forward pass**.

        Point at a number in the microscope, and its place in the network lights up.
      question: What does one row of W hold?
      options: [The weights into one neuron, The weights out of one input]
      task: Press **›** until you reach the output layer's a, and type it here.
      because: Row i times the column of inputs is neuron i's sum. ReLU turns the third sum, −2, into 0, so the output is 1 + 0.5 × 3.5 − 1.
    zh:
      title: 从求和到矩阵
      text: |
        三个神经元就有三个求和式。把它们的权重按行排成矩阵 W，一行就能写完：**z = W a + b**，再算 **a = f(z)**。下一层对这个 a 做同样的事，这就是**前向传播**。

        把指针移到显微镜里的某个数上，它在网络中的位置就会亮起来。
      question: W 的一行里是什么？
      options: [进入同一个神经元的权重, 从同一个输入出发的权重]
      task: 点击 **›**，一直走到输出层的 a，把它填在这里。
      because: 第 i 行乘以输入列向量，就是第 i 个神经元的加权和。ReLU 把第三个和 −2 变成 0，所以输出是 1 + 0.5 × 3.5 − 1。

  - id: shapes
    network:
      layers: [{units: 3, activation: sigmoid}, {units: 1, activation: sigmoid}]
    controls: [units, notation]
    goal: {parameters: 25}
    right: 3
    en:
      title: Shapes, in two notations
      text: |
        W has a row for each neuron of its layer and a column for each of the layer before. Here W⁽¹⁾ is 3 × 2.

        Andrew Ng's course adds a **bias unit** that is always 1, and puts b into the matrix as its first column:
        Θ = [b | W]. It also counts the input as layer 1. Try the **W, b | Θ** switch at the top.
      question: With 4 hidden neurons, what shape is Θ⁽¹⁾?
      options: [2 × 4, 4 × 2, 4 × 3, 5 × 3]
      task: Work out how many hidden neurons make exactly 25 weights and biases, then set that with **+**.
      because: Θ⁽¹⁾ is m × 3 and Θ⁽²⁾ is 1 × (m + 1). Together that is 4m + 1 numbers, so m = 6.
    zh:
      title: 形状与两种记法
      text: |
        W 的行数是本层的神经元个数，列数是上一层的个数。这里 W⁽¹⁾ 是 3 × 2。

        吴恩达的课程添加了一个恒为 1 的**偏置单元**，并把 b 作为矩阵的第一列：Θ = [b | W]；他还把输入层算作第 1 层。试试页面顶部的 **W, b | Θ** 开关。
      question: 隐含层有 4 个神经元时，Θ⁽¹⁾ 是什么形状？
      options: [2 × 4, 4 × 2, 4 × 3, 5 × 3]
      task: 算一算隐含层要有几个神经元，权重和偏置才正好是 25 个，然后用 **+** 调到这个数。
      because: Θ⁽¹⁾ 是 m × 3，Θ⁽²⁾ 是 1 × (m + 1)，一共 4m + 1 个数，所以 m = 6。

  - id: exercise
    exercise: forward
    goal: {marks: {min: 0.8}}
    right: 2
    en:
      title: Your turn
      text: |
        This small network is yours alone. Take its input through both layers on paper.
        The loss at the end is half the square of the output's distance from the target y.
      question: A ReLU neuron has z = −1.5. What does it pass on?
      options: ["−1.5", "0", "1.5"]
      task: Fill in the boxes and hand them in. You need 80%, and can try another network.
      because: ReLU is max(z, 0). A neuron that is off adds nothing to the next layer.
    zh:
      title: 轮到你了
      text: |
        这个小网络是专门给你的。请在纸上把输入依次算过两层。最后的损失是输出与目标 y 之差的平方的一半。
      question: 某个 ReLU 神经元的 z = −1.5，它输出什么？
      options: ["−1.5", "0", "1.5"]
      task: 填好各个空格后提交。需要答对 80%，也可以换一个网络再试。
      because: ReLU 就是 max(z, 0)。未激活的神经元对下一层没有任何贡献。
