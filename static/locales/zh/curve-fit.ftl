fit = 网络
fit-sum = 总和 + b
true-curve = 真实曲线
fit-terms = 各项 w·a
fit-terms-of-z = z 的各项
show-terms = 各神经元的项
fit-description = 网络输出随唯一输入变化的曲线及数据。方向键移动光标，回车键在该处点击。
