en: {title: Ways to a gradient, summary: "Numerical, symbolic and automatic differentiation; static and dynamic graphs."}
zh: {title: 求梯度的方法, summary: 数值微分、符号微分与自动微分；静态与动态计算图。}
steps:
  - id: numerical
    page: gradients
    view: f=sin(x)&at=x:1&tab=numerical
    goal: {answer: {near: 5.5, within: 1.5}}
    right: 2
    en:
      title: Numerical differentiation
      text: |
        The simplest way is to nudge x and look. The **forward difference** is (f(x + Δx) − f(x)) / Δx, and the
        **central difference** is (f(x + Δx) − f(x − Δx)) / 2Δx. The plot shows the error of each against Δx.
      question: Is a smaller Δx always more accurate?
      options: ["Yes", "No"]
      task: The central difference is best near Δx = 10⁻ⁿ. Read n off the plot, and type it here.
      because: The error first falls, like Δx or like Δx². Then rounding takes over, as two nearly equal numbers are subtracted. Every parameter also needs its own nudge, so this is for checking, not for training.
    zh:
      title: 数值微分
      text: |
        最简单的办法是把 x 挪动一点，看看结果。**前向差分**是 (f(x + Δx) − f(x)) / Δx，**中心差分**是 (f(x + Δx) − f(x − Δx)) / 2Δx。图中画出了两者的误差随 Δx 的变化。
      question: Δx 越小，结果就一定越准吗？
      options: [是, 不是]
      task: 中心差分在 Δx = 10⁻ⁿ 附近最准。从图中读出 n，填在这里。
      because: 误差先按 Δx 或 Δx² 下降，随后两个几乎相等的数相减，舍入误差占了上风。而且每个参数都得单独挪动一次，所以它适合用来检验，不适合用来训练。

  - id: symbolic
    page: gradients
    view: f=a%3D4x(1-x);+4a(1-a)&at=x:0.2&tab=symbolic
    controls: [formula]
    goal: {symbolic_size: {min: 150}}
    right: 2
    en:
      title: Symbolic differentiation
      text: |
        Apply the rules from school, and you get an exact formula. This f feeds 4x(1 − x) into itself,
        as one layer feeds the next.
      question: What does each further nesting do to the length of the derivative?
      options: [It adds a few symbols, It multiplies it]
      task: Nest it four times. Change the formula to `a=4x(1-x); b=4a(1-a); c=4b(1-b); 4c(1-c)`.
      because: The product rule copies both factors, and the copies are copied again. That is **expression swell**. Working with values instead lets each part be computed once.
    zh:
      title: 符号微分
      text: |
        套用课本上的求导法则，就能得到精确的公式。这个 f 把 4x(1 − x) 代入它自身，就像一层的输出送入下一层。
      question: 每多嵌套一次，导数公式的长度会怎样？
      options: [增加几个符号, 成倍增长]
      task: 把它嵌套四次：将公式改为 `a=4x(1-x); b=4a(1-a); c=4b(1-b); 4c(1-c)`。
      because: 乘法法则会把两个因子各复制一遍，这些副本又被再次复制，这就是**表达式膨胀**。如果改为对数值进行运算，每一部分就只需要算一次。

  - id: automatic
    page: gradients
    view: f=u%3Dx+y;+u%2Bsin(u)&at=x:1,y:2&tab=automatic
    goal: {answer: {near: 0.5839, within: 0.005}}
    right: 1
    en:
      title: Automatic differentiation
      text: |
        Split f into elementary operations, and compute their values forward. Then go back, multiplying by each
        operation's own derivative. This is **reverse mode**, and backpropagation is a case of it.
        One pass back serves all inputs, while **forward mode** needs a pass for each.
      question: u = xy reaches f along two paths. What happens to their two derivatives?
      options: [They are added, They are multiplied, The larger one counts]
      task: Press **From the start** and step through the graph. Then type ∂f/∂u, which stands under u.
      because: Multiply along a path, and add where paths meet. Here that is 1 + cos 2.
    zh:
      title: 自动微分
      text: |
        把 f 拆成一系列基本运算，先向前算出各自的值；再往回走，逐个乘以每个运算自身的导数。这就是**反向模式**，反向传播是它的一个特例。反向走一遍就能得到对所有输入的导数，而**前向模式**每个输入都要走一遍。
      question: u = xy 沿两条路径到达 f。两条路径上的导数怎样合并？
      options: [相加, 相乘, 取较大的那个]
      task: 回到起点，在计算图中一步步走完，再把 u 下方的 ∂f/∂u 填在这里。
      because: 沿路径相乘，在路径汇合处相加。这里的结果是 1 + cos 2。

  - id: graphs
    page: gradients
    view: f=if(x>0,x^2%2Bsin(x),exp(x)-1)&at=x:1&tab=graphs
    goal: {point: {max: 0}}
    right: 2
    en:
      title: Static and dynamic graphs
      text: |
        A **static** graph is built and optimised once, and then cannot change. A **dynamic** graph is recorded
        afresh each time the code runs. This f has a branch.
      question: Which graph changes its shape when x becomes negative?
      options: [The static one, The dynamic one, Both]
      task: Set x to −1, and compare the static graph with the dynamic one below it.
      because: The dynamic graph holds only the branch that ran, so ordinary ifs and loops just work. The static one must hold both, and repays that in speed when it is reused.
    zh:
      title: 静态与动态计算图
      text: |
        **静态计算图**只构建和优化一次，之后不能改变；**动态计算图**则在代码每次运行时重新记录。这个 f 含有一个分支。
      question: x 变成负数时，哪种计算图的形状会改变？
      options: [静态图, 动态图, 两者都会]
      task: 把 x 设为 −1，比较静态图和它下方的动态图。
      because: 动态图只包含实际执行的分支，所以普通的条件和循环都能直接使用；静态图必须同时包含两个分支，但反复使用时速度更快。

  - id: training-step
    page: gradients
    view: f=x&at=x:1&tab=step
    goal: {answer: {near: 14, within: 0.1}}
    right: 2
    en:
      title: Your network as a static graph
      text: |
        Training here uses a static graph too. This is one step of your own network, or of the playground's first network
        if you have none yet. It is timed on the graph, and dynamically, with Python calling each operation in turn.
      question: Which has to be done again for each new batch?
      options: [Tracing and compiling the graph, Running its operations, Both]
      task: Count the matrix products, marked @, for each layer in both passes. How many would a network with 5 layers of weights need?
      because: Each layer has one product forward, one for dW, and one that sends δ back, which the first layer does not need. That is 3 × 5 − 1. A batch changes only the numbers, so the graph is compiled once. Small networks gain most, as their dynamic step is mostly Python's overhead.
    zh:
      title: 你的网络的静态计算图
      text: |
        这里的训练用的也是静态计算图。图中是你自己的网络的一步训练；如果你还没有网络，则显示默认网络。这一步分别以两种方式计时：在静态图上运行，以及由 Python 逐个调用运算的动态执行。
      question: 每换一批样本，哪件事必须重做？
      options: [追踪并编译计算图, 执行图中的运算, 两者都要]
      task: 数一数每一层在前向和反向传播中的矩阵乘法（记作 @）。有 5 层权重的网络一共需要多少次？
      because: 每层前向传播一次，求 dW 一次，把 δ 传回前一层一次，而第一层不需要最后这一次，所以是 3 × 5 − 1。换一批样本只改变数值，因此计算图只需编译一次。小网络获益最大，因为动态执行的时间大多花在 Python 的调用开销上。
