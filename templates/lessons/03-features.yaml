en: {title: Learned features, summary: "Why linear layers collapse, and what the last layer really does."}
zh: {title: 学到的特征, summary: 线性层为什么会塌缩，最后一层究竟在做什么。}
steps:
  - id: by-hand
    network:
      layers: [{units: 1, activation: sigmoid}]
    controls: [play, features]
    goal: {train_accuracy: {min: 0.98}}
    right: 3
    en:
      title: Features by hand
      text: |
        One sigmoid neuron is **logistic regression**, and a line cannot cut a disc out of a ring.
        The old remedy is to think up better inputs, called **features**.
      question: Which extra inputs turn a circle into a weighted sum?
      options: [x₁x₂, sin x₁ and sin x₂, x₁² and x₂²]
      task: Switch features on at the top, then press **Play** and reach 98%.
      because: A circle is x₁² + x₂² = r², which is linear in those two features. But someone had to see that, and for a photograph nobody can.
    zh:
      title: 手工设计特征
      text: |
        单个 sigmoid 神经元就是**逻辑回归**，而一条直线无法把圆盘从圆环中分出来。传统的办法是人工想出更好的输入，称为**特征**。
      question: 加上哪些输入，圆就能写成加权和？
      options: [x₁x₂, sin x₁ 和 sin x₂, x₁² 和 x₂²]
      task: 在页面上方打开所需的特征，然后点击**开始**，让准确率达到 98%。
      because: 圆的方程 x₁² + x₂² = r² 对这两个特征是线性的。但这得先有人看出来；换成照片，就没人做得到了。

  - id: collapse
    network:
      layers: [{units: 4, activation: linear}, {units: 4, activation: linear}, {units: 1, activation: sigmoid}]
      training: {learning_rate: 0.03}
    controls: [play]
    goal: {epoch: {min: 60}}
    right: 1
    en:
      title: Linear layers collapse
      text: |
        Perhaps layers can find the features for us. Here are two hidden layers, with 37 parameters in all.
        Their activation is *linear*: each neuron passes its sum on unchanged.
      question: What shape will the boundary take?
      options: [A straight line, A four-sided figure, A circle]
      task: Press **Play** for 60 epochs, and look at the picture in each neuron.
      because: W₂(W₁x + b₁) + b₂ = (W₂W₁)x + (W₂b₁ + b₂). An affine map of an affine map is one affine map, so any number of such layers is one layer.
    zh:
      title: 线性层会塌缩
      text: |
        也许多加几层，网络就能自己找到特征。这里有两个隐含层，共 37 个参数。它们的激活函数是*线性*的：每个神经元把加权和原样传下去。
      question: 边界会是什么形状？
      options: [一条直线, 一个四边形, 一个圆]
      task: 点击**开始**训练 60 轮，看看每个神经元里的小图。
      because: W₂(W₁x + b₁) + b₂ = (W₂W₁)x + (W₂b₁ + b₂)。仿射变换的仿射变换仍是仿射变换，所以这样的层再多也只相当于一层。

  - id: bend
    network:
      layers: [{units: 2, activation: tanh}, {units: 1, activation: sigmoid}]
    controls: [play, units]
    goal: {train_accuracy: {min: 0.98}}
    right: 2
    en:
      title: A bend in each neuron
      text: |
        With *tanh*, each hidden neuron answers one question: on which side of my line is the point?
        The output neuron weighs their answers.
      question: What is the least number of hidden neurons that can fence in the disc?
      options: ["2", "3", "8"]
      task: Play with two. Then add neurons with **+** and play again, until you reach 98%.
      because: Two lines leave a side open, and three make a triangle. Nobody chose these features. They were learned.
    zh:
      title: 让每个神经元弯一下
      text: |
        换成 *tanh* 后，每个隐含神经元回答一个问题：这个点在我那条直线的哪一侧？输出神经元再对这些回答加权。
      question: 要把圆盘围起来，至少需要几个隐含神经元？
      options: ["2", "3", "8"]
      task: 先用两个神经元训练；再用 **+** 增加神经元，重新训练，直到准确率达到 98%。
      because: 两条直线总会留下缺口，三条就能围成三角形。这些特征不是谁挑选的，而是学出来的。

  - id: last-layer
    network: {}
    view: space=a-2&speed=5
    controls: [play, space]
    goal: {train_accuracy: {min: 0.99}, epoch: {min: 40}}
    right: 2
    en:
      title: The last layer is logistic regression
      text: |
        The plot now shows the data as the output neuron sees it. Its axes are the two neurons of the last hidden layer.
        The grey mesh is the input plane, folded.
      question: When the network has learned the circle, what will the boundary look like here?
      options: [A circle, A straight line]
      task: Press **Play**, and watch the points move for 40 epochs. Then compare with **Output**.
      because: The output is still one neuron with a straight boundary. The layers before it move the points until a line is enough.
    zh:
      title: 最后一层就是逻辑回归
      text: |
        现在图中画的是输出神经元“看到”的数据，两个坐标轴是最后一个隐含层的两个神经元。灰色网格是被折叠后的输入平面。
      question: 网络学会这个圆以后，这张图里的边界会是什么样？
      options: [一个圆, 一条直线]
      task: 点击**开始**，观察这些点在 40 轮中如何移动，再切换到**输出**对比。
      because: 输出层仍然只是一个边界为直线的神经元。前面各层不断移动这些点，直到一条直线就够用。
