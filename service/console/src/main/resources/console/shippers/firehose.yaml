# aws cloudformation deploy --stack-name millrace --template-file firehose.yaml --capabilities CAPABILITY_IAM \
#   --parameter-overrides ApiKey="$MILLRACE_API_KEY" LogGroup=/aws/lambda/shop
Parameters:
  ApiKey: {Type: String, NoEcho: true}
  LogGroup: {Type: String}
Resources:
  Undelivered:
    Type: AWS::S3::Bucket
  StreamRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: firehose.amazonaws.com}}
      Policies:
        - PolicyName: keep-undelivered-logs
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["s3:AbortMultipartUpload", "s3:GetBucketLocation", "s3:GetObject", "s3:ListBucket",
                         "s3:ListBucketMultipartUploads", "s3:PutObject"]
                Resource: [{"Fn::Sub": "${Undelivered.Arn}"}, {"Fn::Sub": "${Undelivered.Arn}/*"}]
  Stream:
    Type: AWS::KinesisFirehose::DeliveryStream
    Properties:
      HttpEndpointDestinationConfiguration:
        EndpointConfiguration:
          Url: https://MILLRACE_HOST/firehose
          AccessKey: {Ref: ApiKey}
        BufferingHints: {SizeInMBs: 1, IntervalInSeconds: 60}
        RetryOptions: {DurationInSeconds: 7200}
        RoleARN: {"Fn::Sub": "${StreamRole.Arn}"}
        S3BackupMode: FailedDataOnly
        S3Configuration:
          BucketARN: {"Fn::Sub": "${Undelivered.Arn}"}
          RoleARN: {"Fn::Sub": "${StreamRole.Arn}"}
  SubscriptionRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: logs.amazonaws.com}}
      Policies:
        - PolicyName: write-to-the-stream
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["firehose:PutRecord", "firehose:PutRecordBatch"]
                Resource: {"Fn::Sub": "${Stream.Arn}"}
  Subscription:
    Type: AWS::Logs::SubscriptionFilter
    Properties:
      LogGroupName: {Ref: LogGroup}
      FilterPattern: ""
      DestinationArn: {"Fn::Sub": "${Stream.Arn}"}
      RoleArn: {"Fn::Sub": "${SubscriptionRole.Arn}"}
